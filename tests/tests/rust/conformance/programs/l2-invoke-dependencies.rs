// sdks: simple@2.0.0 simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    use simple_invoke_sdk::{StringResource, get_text, secret_invoke};
    let first = simple_sdk::Resource::builder("first").value(false).register(ctx);
    let reply = secret_invoke().value("hello").secret_response(first.value()).invoke(ctx);
    simple_sdk::Resource::builder("second").value(reply.map(|reply| reply.secret)).register(ctx);
    let third = StringResource::builder("third").text("third").register(ctx);
    StringResource::builder("fourth")
        .text(get_text().text(third.text()).invoke(ctx).map(|reply| reply.result))
        .register(ctx);
    Ok(())
}
