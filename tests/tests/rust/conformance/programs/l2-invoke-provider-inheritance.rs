// sdks: simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    use simple_invoke_sdk::{Provider, StringResource, my_invoke};
    let provider = Provider::builder("provider").register(ctx);
    let parent =
        StringResource::builder("parent").text("parent").with(Options::new().provider(&provider)).register(ctx);
    let child = StringResource::builder("child").text("child").register(&ctx.within(&parent));
    ctx.export(
        "parentResult",
        my_invoke().value("parent").with(Options::new().parent(&parent)).invoke(ctx).map(|reply| reply.result),
    );
    ctx.export("childResult", my_invoke().value("child").invoke(&ctx.within(&child)).map(|reply| reply.result));
    Ok(())
}
