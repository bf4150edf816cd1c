// sdks: goodbye@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = goodbye_sdk::Provider::builder("prov").text("World").register(ctx);
    let res = goodbye_sdk::Goodbye::builder("res").with(Options::new().provider(&provider)).register(ctx);
    ctx.export("parameterValue", res.parameter_value());
    Ok(())
}
