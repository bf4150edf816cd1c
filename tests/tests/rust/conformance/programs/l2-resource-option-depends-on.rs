// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let first = simple_sdk::Resource::builder("noDependsOn").value(true).register(ctx);
    simple_sdk::Resource::builder("withDependsOn").value(false).with(Options::new().depends_on(&first)).register(ctx);
    Ok(())
}
