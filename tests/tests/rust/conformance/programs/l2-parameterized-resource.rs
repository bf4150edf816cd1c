// sdks: subpackage@2.0.0
fn program(ctx: &Context) -> Result<()> {
    ctx.export("parameterValue", subpackage_sdk::HelloWorld::builder("example").register(ctx).parameter_value());
    ctx.export(
        "parameterValueFromComponent",
        subpackage_sdk::HelloWorldComponent::builder("exampleComponent").register(ctx).parameter_value(),
    );
    Ok(())
}
