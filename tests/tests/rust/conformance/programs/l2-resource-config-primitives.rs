// sdks: primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let base = |name, end: i32| {
        primitive_sdk::Resource::builder(name)
            .number_array([-end, 0, end])
            .boolean_map(map! { "t" => true, "f" => false })
    };
    base("plain", 1)
        .boolean(config.require::<bool>("plainBool")?)
        .float(config.require::<f64>("plainNumber")?)
        .integer(config.require::<i64>("plainInteger")?)
        .string(config.require::<String>("plainString")?)
        .register(ctx);
    base("secret", 2)
        .boolean(config.require_secret::<bool>("secretBool")?)
        .float(config.require_secret::<f64>("secretNumber")?)
        .integer(config.require_secret::<i64>("secretInteger")?)
        .string(config.require_secret::<String>("secretString")?)
        .register(ctx);
    Ok(())
}
