// sdks: multi-argument-invoke@44.0.0
fn program(ctx: &Context) -> Result<()> {
    let call = || multi_argument_invoke_sdk::multi_argument_invoke().first("hello");
    ctx.export("both", call().second("world").invoke(ctx).map(|reply| reply.result));
    ctx.export("onlyRequired", call().invoke(ctx).map(|reply| reply.result));
    Ok(())
}
