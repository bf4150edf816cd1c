// sdks: hipackage@2.0.0 byepackage@2.0.0
fn program(ctx: &Context) -> Result<()> {
    use {
        byepackage_sdk::{GoodbyeWorld, GoodbyeWorldComponent},
        hipackage_sdk::{HelloWorld, HelloWorldComponent},
    };
    ctx.export("parameterValue1", HelloWorld::builder("example1").register(ctx).parameter_value());
    ctx.export(
        "parameterValueFromComponent1",
        HelloWorldComponent::builder("exampleComponent1").register(ctx).parameter_value(),
    );
    ctx.export("parameterValue2", GoodbyeWorld::builder("example2").register(ctx).parameter_value());
    ctx.export(
        "parameterValueFromComponent2",
        GoodbyeWorldComponent::builder("exampleComponent2").register(ctx).parameter_value(),
    );
    Ok(())
}
