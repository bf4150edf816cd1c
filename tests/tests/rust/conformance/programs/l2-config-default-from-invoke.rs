// sdks: simple-invoke@10.0.0
// runs: 2
fn program(ctx: &Context) -> Result<()> {
    let default = simple_invoke_sdk::my_invoke().value("hello").invoke(ctx).map(|reply| reply.result);
    ctx.export("result", ctx.config().get("defaultFromInvoke")?.map_or(default, Output::known));
    Ok(())
}
