// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("res").value(true).register(ctx);
    Ok(())
}
