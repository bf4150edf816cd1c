// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    for name in ["targetOnly", "unrelated"] {
        simple_sdk::Resource::builder(name).value(true).register(ctx);
    }
    Ok(())
}
