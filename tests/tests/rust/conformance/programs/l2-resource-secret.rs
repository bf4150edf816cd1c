// sdks: secret@14.0.0
fn program(ctx: &Context) -> Result<()> {
    let data = secret_sdk::Data::builder().private("closed").public("open");
    secret_sdk::Resource::builder("res")
        .private("closed")
        .public("open")
        .private_data(&data)
        .public_data(&data)
        .private_array(["closed"])
        .private_map(map! { "key" => "closed" })
        .private_data_array([&data])
        .private_data_map(map! { "key" => data })
        .register(ctx);
    Ok(())
}
