// sdks: simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    use simple_invoke_sdk::{StringResource, my_invoke};
    let first = StringResource::builder("first").text("first hello").register(ctx);
    let result =
        my_invoke().value("hello").with(Options::new().depends_on(&first)).invoke(ctx).map(|reply| reply.result);
    StringResource::builder("second").text(&result).register(ctx);
    ctx.export("hello", result);
    Ok(())
}
