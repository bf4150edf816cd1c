// sdks: call@15.7.9
fn program(ctx: &Context) -> Result<()> {
    let res = call_sdk::Custom::builder("defaultRes").value("defaultValue").register(ctx);
    ctx.export("defaultProviderValue", res.provider_value().call(ctx).map(|reply| reply.result));
    Ok(())
}
