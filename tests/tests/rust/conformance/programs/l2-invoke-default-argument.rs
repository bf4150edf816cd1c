// sdks: simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    let call = simple_invoke_sdk::invoke_with_default;
    ctx.export("result", call().invoke(ctx).map(|reply| reply.result));
    ctx.export("explicitResult", call().value("explicit").invoke(ctx).map(|reply| reply.result));
    Ok(())
}
