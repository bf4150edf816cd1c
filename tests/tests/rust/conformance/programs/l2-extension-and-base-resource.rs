// sdks: myext@2.0.0 extbase@45.0.0
fn program(ctx: &Context) -> Result<()> {
    ctx.export("parameterValue", myext_sdk::Greeting::builder("greeting").register(ctx).parameter_value());
    ctx.export("baseValue", extbase_sdk::Base::builder("base").register(ctx).base_value());
    Ok(())
}
