// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("withSecret")
        .value(true)
        .with(Options::new().additional_secret_outputs(["value"]))
        .register(ctx);
    simple_sdk::Resource::builder("withoutSecret").value(true).register(ctx);
    Ok(())
}
