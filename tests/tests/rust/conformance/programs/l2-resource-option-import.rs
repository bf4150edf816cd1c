// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("import").value(true).with(Options::new().import("fakeID123")).register(ctx);
    simple_sdk::Resource::builder("notImport").value(true).register(ctx);
    Ok(())
}
