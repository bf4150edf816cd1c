// sdks: primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    primitive_sdk::Resource::builder("res")
        .boolean(true)
        .float(3.14)
        .integer(42)
        .string("hello")
        .number_array([-1.0, 0.0, 1.0])
        .boolean_map(map! { "t" => true, "f" => false })
        .register(ctx);
    Ok(())
}
