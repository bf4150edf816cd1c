// sdks: config-enum@41.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider =
        config_enum_sdk::Provider::builder("prov").a_string("hello").a_enum(config_enum_sdk::MyEnum::Two).register(ctx);
    config_enum_sdk::Resource::builder("res")
        .the_string(provider.a_string())
        .the_enum(provider.a_enum())
        .with(Options::new().provider(&provider))
        .register(ctx);
    Ok(())
}
