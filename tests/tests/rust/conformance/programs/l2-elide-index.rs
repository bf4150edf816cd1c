// sdks: simple@2.0.0 simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("res").value(true).register(ctx);
    ctx.export("inv", simple_invoke_sdk::my_invoke().value("test").invoke(ctx).map(|reply| reply.result));
    Ok(())
}
