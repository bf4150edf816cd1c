// sdks: primitive@7.0.0 primitive-ref@11.0.0 ref-ref@12.0.0 plain@13.0.0
fn program(ctx: &Context) -> Result<()> {
    let keys = ["my key", "my.key", "my-key", "my_key", "MY_KEY", "myKey"];
    let flags: BTreeMap<_, _> = keys.into_iter().zip([false, true].into_iter().cycle()).collect();
    let words: BTreeMap<_, _> = keys.into_iter().zip(["one", "two", "three", "four", "five", "six"]).collect();
    primitive_sdk::Resource::builder("prim")
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .number_array([0, 1])
        .boolean_map(flags)
        .register(ctx);
    let data = primitive_ref_sdk::Data::builder()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .bool_array([false, true])
        .string_map(&words);
    primitive_ref_sdk::Resource::builder("ref").data(data).register(ctx);
    let inner = ref_ref_sdk::InnerData::builder()
        .boolean(false)
        .float(-2.17)
        .integer(123)
        .string("Goodbye")
        .bool_array(list![])
        .string_map(&words);
    let data = ref_ref_sdk::Data::builder()
        .inner_data(inner)
        .boolean(true)
        .float(4.5)
        .integer(1024)
        .string("Hello")
        .bool_array(list![])
        .string_map(&words);
    ref_ref_sdk::Resource::builder("rref").data(data).register(ctx);
    let inner = plain_sdk::InnerData::builder()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("Goodbye")
        .bool_array([false, true])
        .string_map(&words);
    let data = plain_sdk::Data::builder()
        .inner_data(inner)
        .boolean(true)
        .float(4.5)
        .integer(1024)
        .string("Hello")
        .bool_array([true, false])
        .string_map(&words);
    plain_sdk::Resource::builder("plains").data(&data).non_plain_data(&data).register(ctx);
    Ok(())
}
