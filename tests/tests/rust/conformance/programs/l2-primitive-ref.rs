// sdks: primitive-ref@11.0.0
fn program(ctx: &Context) -> Result<()> {
    let data = primitive_ref_sdk::Data::builder()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .bool_array([false, true])
        .string_map(map! { "two" => "turtle doves", "three" => "french hens" });
    primitive_ref_sdk::Resource::builder("res").data(data).register(ctx);
    Ok(())
}
