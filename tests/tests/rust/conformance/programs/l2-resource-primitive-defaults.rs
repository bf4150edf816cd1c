// sdks: primitive-defaults@8.0.0
fn program(ctx: &Context) -> Result<()> {
    primitive_defaults_sdk::Resource::builder("resExplicit")
        .boolean(true)
        .float(3.14)
        .integer(42)
        .string("hello")
        .register(ctx);
    primitive_defaults_sdk::Resource::builder("resDefaulted").register(ctx);
    Ok(())
}
