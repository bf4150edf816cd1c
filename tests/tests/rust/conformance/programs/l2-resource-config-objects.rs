// sdks: primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let base = |name| primitive_sdk::Resource::builder(name).boolean(true).float(3.5).integer(3).string(name);
    base("plain")
        .number_array(config.require::<Vec<f64>>("plainNumberArray")?)
        .boolean_map(config.require::<BTreeMap<String, bool>>("plainBooleanMap")?)
        .register(ctx);
    base("secret")
        .number_array(config.require_secret::<Vec<f64>>("secretNumberArray")?)
        .boolean_map(config.require_secret::<BTreeMap<String, bool>>("secretBooleanMap")?)
        .register(ctx);
    Ok(())
}
