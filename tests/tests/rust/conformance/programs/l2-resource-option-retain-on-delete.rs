// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("retainOnDelete")
        .value(true)
        .with(Options::new().retain_on_delete(true))
        .register(ctx);
    simple_sdk::Resource::builder("notRetainOnDelete")
        .value(true)
        .with(Options::new().retain_on_delete(false))
        .register(ctx);
    simple_sdk::Resource::builder("defaulted").value(true).register(ctx);
    Ok(())
}
