// sdks: config-grpc@1.0.0
fn program(ctx: &Context) -> Result<()> {
    use config_grpc_sdk::*;
    let provider = Provider::builder("config_grpc_provider")
        .secret_string1("SECRET")
        .secret_int1(16)
        .secret_num1(123456.789)
        .secret_bool1(true)
        .list_secret_string1(["SECRET", "SECRET2"])
        .map_secret_string1(map! { "key1" => "SECRET", "key2" => "SECRET2" })
        .obj_secret_string1(TsecretString1::builder().secret_x("SECRET"))
        .register(ctx);
    ConfigFetcher::builder("config").with(Options::new().provider(&provider)).register(ctx);
    Ok(())
}
