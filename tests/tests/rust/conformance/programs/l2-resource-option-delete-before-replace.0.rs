// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let options = Options::new().replace_on_changes(["value"]);
    simple_sdk::Resource::builder("withOption")
        .value(true)
        .with(options.clone().delete_before_replace(true))
        .register(ctx);
    simple_sdk::Resource::builder("withoutOption").value(true).with(options).register(ctx);
    Ok(())
}
