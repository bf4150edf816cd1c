// sdks: plain@13.0.0
fn program(ctx: &Context) -> Result<()> {
    use plain_sdk::{Data, InnerData};
    let inner = InnerData::builder()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .bool_array([false, true])
        .string_map(map! { "two" => "turtle doves", "three" => "french hens" });
    let data = Data::builder()
        .inner_data(inner)
        .boolean(true)
        .float(4.5)
        .integer(1024)
        .string("Hello")
        .bool_array([true, false])
        .string_map(map! { "x" => "100", "y" => "200" });
    let item = InnerData::builder()
        .boolean(true)
        .float(3.14)
        .integer(42)
        .string("Plain")
        .bool_array([true])
        .string_map(map! { "one" => "partridge" });
    plain_sdk::Resource::builder("res").data(data).data_list([item]).register(ctx);
    plain_sdk::Resource::builder("emptyListRes").data(Data::decode(&Value::Null)?).data_list(list![]).register(ctx);
    Ok(())
}
