// sdks: component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    use component_sdk::{ComponentCustomRefInputOutput, ComponentCustomRefOutput, Custom};
    let first = ComponentCustomRefOutput::builder("component1").value("foo-bar-baz").register(ctx);
    let second = ComponentCustomRefInputOutput::builder("component2").input_ref(first.ref_()).register(ctx);
    Custom::builder("custom1").value(second.input_ref().and_then(|custom| custom.value())).register(ctx);
    Custom::builder("custom2").value(second.output_ref().and_then(|custom| custom.value())).register(ctx);
    Ok(())
}
