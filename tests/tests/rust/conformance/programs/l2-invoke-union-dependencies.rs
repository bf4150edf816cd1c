// sdks: simple@2.0.0 simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    use simple_invoke_sdk::{StringResource, secret_invoke};
    let a = StringResource::builder("a").text("hello").register(ctx);
    let b = simple_sdk::Resource::builder("b").value(true).register(ctx);
    let reply = secret_invoke().value(a.text()).secret_response(b.value()).invoke(ctx);
    StringResource::builder("d").text(reply.map(|reply| reply.response)).register(ctx);
    Ok(())
}
