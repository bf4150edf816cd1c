// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("targetOnly").value(true).register(ctx);
    let dependency = simple_sdk::Resource::builder("dep").value(true).register(ctx);
    simple_sdk::Resource::builder("unrelated").value(true).with(Options::new().depends_on(&dependency)).register(ctx);
    Ok(())
}
