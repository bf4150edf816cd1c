// sdks: ref-ref@12.0.0
fn program(ctx: &Context) -> Result<()> {
    use ref_ref_sdk::{Data, InnerData};
    let inner = InnerData::builder()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .bool_array([false, true])
        .string_map(map! { "two" => "turtle doves", "three" => "french hens" });
    let item = InnerData::builder()
        .boolean(false)
        .float(3.14)
        .integer(42)
        .string("Partridge")
        .bool_array([true])
        .string_map(map! { "one" => "in a pear tree" });
    let given = Data::builder()
        .inner_data(inner)
        .boolean(true)
        .float(4.5)
        .integer(1024)
        .string("Hello")
        .bool_array([true])
        .string_map(map! { "x" => "100", "y" => "200" })
        .inner_data_list([item]);
    let data = ref_ref_sdk::Resource::builder("res").data(given).register(ctx).data();
    ctx.export("bool", data.map(|data| data.boolean));
    ctx.export("array", data.map(|data| data.bool_array[0]));
    ctx.export("map", data.map(|data| data.string_map["x"].clone()));
    ctx.export("nested", data.map(|data| data.inner_data.string_map["three"].clone()));
    ctx.export("listIndex", data.map(|data| Some(data.inner_data_list?.remove(0).string)));
    Ok(())
}
