// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let target = simple_sdk::Resource::builder("target").value(true).register(ctx);
    simple_sdk::Resource::builder("replaceWith").value(true).with(Options::new().replace_with(&target)).register(ctx);
    simple_sdk::Resource::builder("notReplaceWith").value(true).register(ctx);
    Ok(())
}
