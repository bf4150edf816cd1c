// sdks: myext@2.0.0 extbase@45.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = extbase_sdk::Provider::builder("prov").register(ctx);
    let options = Options::new().provider(&provider);
    ctx.export(
        "parameterValue",
        myext_sdk::Greeting::builder("greeting").with(options.clone()).register(ctx).parameter_value(),
    );
    ctx.export("baseValue", extbase_sdk::Base::builder("base").with(options).register(ctx).base_value());
    Ok(())
}
