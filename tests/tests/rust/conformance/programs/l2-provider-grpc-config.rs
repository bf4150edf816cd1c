// sdks: config-grpc@1.0.0
fn program(ctx: &Context) -> Result<()> {
    use config_grpc_sdk::*;
    let provider = Provider::builder("config_grpc_provider")
        .string1("")
        .string2("x")
        .string3("{}")
        .int1(0)
        .int2(42)
        .num1(0)
        .num2(42.42)
        .bool1(true)
        .bool2(false)
        .list_string1(list![])
        .list_string2(["", "foo"])
        .list_int1([1, 2])
        .map_string1(map! {})
        .map_string2(map! { "key1" => "value1", "key2" => "value2" })
        .map_int1(map! { "key1" => 0, "key2" => 42 })
        .obj_string1(Tstring1::builder())
        .obj_string2(Tstring2::builder().x("x-value"))
        .obj_int1(Tint1::builder().x(42))
        .register(ctx);
    ConfigFetcher::builder("config").with(Options::new().provider(&provider)).register(ctx);
    Ok(())
}
