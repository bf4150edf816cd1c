// sdks: simple-invoke@10.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = simple_invoke_sdk::Provider::builder("explicitProvider").register(ctx);
    let options = Options::new()
        .provider(&provider)
        .parent(&provider)
        .version("10.0.0")
        .plugin_download_url("https://example.com/github/example");
    ctx.export(
        "hello",
        simple_invoke_sdk::my_invoke().value("hello").with(options).invoke(ctx).map(|reply| reply.result),
    );
    Ok(())
}
