// sdks: simple@26.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("withV2").value(true).with(Options::new().version("2.0.0")).register(ctx);
    simple_sdk::Resource::builder("withV26").value(false).with(Options::new().version("26.0.0")).register(ctx);
    simple_sdk::Resource::builder("withDefault").value(true).register(ctx);
    Ok(())
}
