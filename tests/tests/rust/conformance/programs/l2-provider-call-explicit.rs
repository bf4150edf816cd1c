// sdks: call@15.7.9
fn program(ctx: &Context) -> Result<()> {
    let provider = call_sdk::Provider::builder("explicitProv").value("explicitProvValue").register(ctx);
    let res = call_sdk::Custom::builder("explicitRes")
        .value("explicitValue")
        .with(Options::new().provider(&provider))
        .register(ctx);
    ctx.export("explicitProviderValue", res.provider_value().call(ctx).map(|reply| reply.result));
    ctx.export("explicitProvFromIdentity", provider.identity().call(ctx).map(|reply| reply.result));
    ctx.export(
        "explicitProvFromPrefixed",
        provider.prefixed().prefix("call-prefix-").call(ctx).map(|reply| reply.result),
    );
    Ok(())
}
