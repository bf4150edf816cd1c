// sdks: simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    use simple_invoke_sdk::{StringResource, my_invoke, unit};
    let res = StringResource::builder("res").text("hello").register(ctx);
    ctx.export("outputInput", my_invoke().value(res.text()).invoke(ctx).map(|reply| reply.result));
    ctx.export("unit", unit().invoke(ctx).map(|reply| reply.result));
    Ok(())
}
