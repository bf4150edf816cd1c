// sdks: config@9.0.0 multi-argument-invoke@44.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = config_sdk::Provider::builder("prov").name("my config").register(ctx);
    let this = Resource::component("components:index:InvokeComponent", "myComponent")
        .with(Options::new().child_provider(&provider))
        .register(ctx);
    let ctx = &ctx.within(&this);
    let greeting =
        multi_argument_invoke_sdk::multi_argument_invoke().first("hello").invoke(ctx).map(|reply| reply.result);
    this.register_outputs(
        map! { "result" => config_sdk::get_config().text(greeting).invoke(ctx).map(|reply| reply.text) },
    );
    Ok(())
}
