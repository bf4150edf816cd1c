// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let first = simple_sdk::Resource::builder("res1").value(true).register(ctx);
    ctx.export("out", simple_sdk::Resource::builder("res2").value(first.value()).register(ctx).value());
    Ok(())
}
