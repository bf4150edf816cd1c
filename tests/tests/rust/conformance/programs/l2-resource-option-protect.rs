// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("protected").value(true).with(Options::new().protect(true)).register(ctx);
    simple_sdk::Resource::builder("unprotected").value(true).with(Options::new().protect(false)).register(ctx);
    simple_sdk::Resource::builder("defaulted").value(true).register(ctx);
    Ok(())
}
