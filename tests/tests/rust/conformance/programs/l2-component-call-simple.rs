// sdks: component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    let component = component_sdk::ComponentCallable::builder("component1").value("bar").register(ctx);
    ctx.export("from_identity", component.identity().call(ctx).map(|reply| reply.result));
    ctx.export("from_prefixed", component.prefixed().prefix("foo-").call(ctx).map(|reply| reply.result));
    Ok(())
}
