// sdks: configurer@38.0.0
fn program(ctx: &Context) -> Result<()> {
    let configurer = configurer_sdk::Configurer::builder("configurer").provider_config("propagated").register(ctx);
    let nested = configurer.nested_plain_provider().call(ctx);
    let providers = [
        ("customFromPlainProvider", "from-plain-provider", configurer.plain_provider().call(ctx)),
        ("customFromNestedPlainProvider", "from-nested-plain-provider", nested.map(|result| result.provider)),
    ];
    for (name, value, provider) in providers {
        let ctx = ctx.clone();
        provider.map(move |provider| {
            configurer_sdk::Custom::builder(name).value(value).with(Options::new().provider(&provider)).register(&ctx)
        });
    }
    ctx.export("plainValue", configurer.plain_value().call(ctx));
    ctx.export("nestedPlainValue", nested.map(|result| result.value));
    Ok(())
}
