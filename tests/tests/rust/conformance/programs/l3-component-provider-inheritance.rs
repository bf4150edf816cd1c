// sdks: simple@2.0.0 component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    let provider = simple_sdk::Provider::builder("explicit").register(ctx);
    let this = Resource::component("components:index:Local", "withProviders")
        .with(Options::new().child_provider(&provider))
        .register(ctx);
    let remote =
        component_sdk::ComponentForeignChild::builder("withProviders-mlc").value(true).register(&ctx.within(&this));
    this.register_outputs(map! { "result" => remote.value() });
    ctx.export("result", remote.value());
    Ok(())
}
