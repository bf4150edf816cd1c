// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("withV2").value(true).with(Options::new().version("2.0.0")).register(ctx);
    Ok(())
}
