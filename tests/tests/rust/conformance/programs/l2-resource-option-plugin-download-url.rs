// sdks: simple@27.0.0
fn program(ctx: &Context) -> Result<()> {
    let from = |url| Options::new().plugin_download_url(url);
    simple_sdk::Resource::builder("withDefaultURL").value(true).register(ctx);
    simple_sdk::Resource::builder("withExplicitDefaultURL")
        .value(true)
        .with(from("https://github.com/pulumi/pulumi-simple/releases/v${VERSION}"))
        .register(ctx);
    simple_sdk::Resource::builder("withCustomURL1")
        .value(true)
        .with(from("https://custom.pulumi.test/provider1"))
        .register(ctx);
    simple_sdk::Resource::builder("withCustomURL2")
        .value(false)
        .with(from("https://custom.pulumi.test/provider2"))
        .register(ctx);
    Ok(())
}
