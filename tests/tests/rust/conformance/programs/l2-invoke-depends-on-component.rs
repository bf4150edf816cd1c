// sdks: component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    let target = component_sdk::ComponentCustomRefOutput::builder("target").value("checked").register(ctx);
    let reply = component_sdk::identity().input("reachable").with(Options::new().depends_on(&target)).invoke(ctx);
    ctx.export("echoed", reply.map(|reply| reply.result));
    Ok(())
}
