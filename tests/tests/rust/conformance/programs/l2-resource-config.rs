// sdks: config@9.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = config_sdk::Provider::builder("prov")
        .name("my config")
        .plugin_download_url("not the same as the pulumi resource option")
        .register(ctx);
    config_sdk::Resource::builder("res").text(provider.version()).register(ctx);
    ctx.export("pluginDownloadURL", provider.plugin_download_url());
    Ok(())
}
