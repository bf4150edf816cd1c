// sdks: component@13.3.7 namespaced@16.0.0
fn program(ctx: &Context) -> Result<()> {
    let component = component_sdk::ComponentCustomRefOutput::builder("componentRes").value("foo-bar-baz").register(ctx);
    namespaced_sdk::Resource::builder("res").value(true).resource_ref(component.ref_()).register(ctx);
    // The suite counts the engine's built-in provider, which appears once a reference is looked into. Other SDKs always do.
    ctx.export("value", component.ref_().and_then(|custom| custom.value()));
    Ok(())
}
