// sdks: config-grpc@1.0.0
fn program(ctx: &Context) -> Result<()> {
    use config_grpc_sdk::*;
    let hidden = to_secret()
        .string1("SECRET")
        .int1(1234567890)
        .num1(123456.789)
        .bool1(true)
        .list_string1(["SECRET", "SECRET2"])
        .invoke(ctx);
    let text = hidden.map(|all| all.string1);
    let provider = Provider::builder("config_grpc_provider")
        .string1(&text)
        .int1(hidden.map(|all| all.int1))
        .num1(hidden.map(|all| all.num1))
        .bool1(hidden.map(|all| all.bool1))
        .list_string1(hidden.map(|all| all.list_string1))
        .list_string2(list!["VALUE", text])
        .map_string2(map! { "key1" => "value1", "key2" => text })
        .obj_string2(Tstring2::builder().x(&text))
        .register(ctx);
    ConfigFetcher::builder("config").with(Options::new().provider(&provider)).register(ctx);
    Ok(())
}
