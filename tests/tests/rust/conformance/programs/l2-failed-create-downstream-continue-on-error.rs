// sdks: simple@2.0.0 fail-on-create@4.0.0
fn program(ctx: &Context) -> Result<()> {
    let failing = fail_on_create_sdk::Resource::builder("failing").value(false).register(ctx);
    simple_sdk::Resource::builder("dependent").value(failing.value()).register(ctx);
    simple_sdk::Resource::builder("independent").value(true).register(ctx);
    ctx.export("failingValue", failing.value());
    Ok(())
}
