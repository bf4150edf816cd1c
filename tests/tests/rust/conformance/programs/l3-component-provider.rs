// sdks: config@9.0.0
fn program(ctx: &Context) -> Result<()> {
    let this =
        Resource::component("components:index:ProviderComponent", "myComponent").input("text", "hello").register(ctx);
    let inside = &ctx.within(&this);
    let provider = config_sdk::Provider::builder("myComponent-prov").name("my config").register(inside);
    let res = config_sdk::Resource::builder("myComponent-res")
        .text("hello")
        .with(Options::new().provider(&provider))
        .register(inside);
    this.register_outputs(map! { "result" => res.text() });
    ctx.export("result", res.text());
    Ok(())
}
