// sdks: ref-ref@12.0.0
fn program(ctx: &Context) -> Result<()> {
    let inner = ref_ref_sdk::InnerData::builder()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .bool_array([false, true])
        .string_map(map! { "two" => "turtle doves", "three" => "french hens" });
    let data = ref_ref_sdk::Data::builder()
        .inner_data(inner)
        .boolean(true)
        .float(4.5)
        .integer(1024)
        .string("Hello")
        .bool_array(list![])
        .string_map(map! { "x" => "100", "y" => "200" });
    ref_ref_sdk::Resource::builder("res").data(data).register(ctx);
    Ok(())
}
