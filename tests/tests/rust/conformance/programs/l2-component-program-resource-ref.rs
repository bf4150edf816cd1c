// sdks: component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    use component_sdk::{ComponentCustomRefOutput, Custom};
    let component = ComponentCustomRefOutput::builder("component1").value("foo-bar-baz").register(ctx);
    Custom::builder("custom1").value(component.value()).register(ctx);
    Custom::builder("custom2").value(component.ref_().and_then(|custom| custom.value())).register(ctx);
    Ok(())
}
