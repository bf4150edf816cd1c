// sdks: simple@2.0.0 simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    use simple_invoke_sdk::secret_invoke;
    let res = simple_sdk::Resource::builder("res").value(true).register(ctx);
    let replies = [
        ("nonSecret", secret_invoke().value("hello").secret_response(false)),
        ("firstSecret", secret_invoke().value("hello").secret_response(res.value())),
        ("secondSecret", secret_invoke().value(Output::known("goodbye").secret()).secret_response(false)),
    ];
    for (name, call) in replies {
        ctx.export(name, call.invoke(ctx).map(|reply| reply.response));
    }
    Ok(())
}
