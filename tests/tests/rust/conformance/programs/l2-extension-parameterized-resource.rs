// sdks: myext@2.0.0
fn program(ctx: &Context) -> Result<()> {
    ctx.export("parameterValue", myext_sdk::Greeting::builder("greeting").register(ctx).parameter_value());
    ctx.export(
        "parameterValueFromComponent",
        myext_sdk::GreetingComponent::builder("greetingComp").register(ctx).parameter_value(),
    );
    ctx.export("invokeGreeting", myext_sdk::greet().name("Pulumi").invoke(ctx).map(|reply| reply.greeting));
    Ok(())
}
