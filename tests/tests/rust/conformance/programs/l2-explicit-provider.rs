// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = simple_sdk::Provider::builder("prov").register(ctx);
    simple_sdk::Resource::builder("res").value(true).with(Options::new().provider(&provider)).register(ctx);
    Ok(())
}
