// sdks: component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    let provider = component_sdk::Provider::builder("explicit").register(ctx);
    for name in ["list", "map"] {
        component_sdk::ComponentCallable::builder(name)
            .value("value")
            .with(Options::new().child_provider(&provider))
            .register(ctx);
    }
    Ok(())
}
