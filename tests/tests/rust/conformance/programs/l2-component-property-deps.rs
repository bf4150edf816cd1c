// sdks: component-property-deps@1.33.7
fn program(ctx: &Context) -> Result<()> {
    use component_property_deps_sdk::{Component, Custom};
    let one = Custom::builder("custom1").value("hello").register(ctx);
    let two = Custom::builder("custom2").value("world").register(ctx);
    let both = map! { "one" => one, "two" => two };
    let component =
        Component::builder("component1").resource(&one).resource_list([&one, &two]).resource_map(&both).register(ctx);
    let reply = component.refs().resource(&one).resource_list([&one, &two]).resource_map(both).call(ctx);
    ctx.export("propertyDepsFromCall", reply.map(|reply| reply.result));
    Ok(())
}
