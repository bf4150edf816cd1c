// sdks: failingcomponent@59.0.0 simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let component = failingcomponent_sdk::Component::builder("comp").register(ctx);
    simple_sdk::Resource::builder("dependent").value(component.value().map(|value| value == "hello")).register(ctx);
    simple_sdk::Resource::builder("independent").value(true).register(ctx);
    ctx.export("componentValue", component.value());
    Ok(())
}
