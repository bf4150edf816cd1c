// sdks: simple@2.0.0 component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    let [_, former, ..] = ["parent", "aliasURN", "aliasName", "aliasNoParent"]
        .map(|name| simple_sdk::Resource::builder(name).value(true).register(ctx));
    simple_sdk::Resource::builder("aliasParent").value(true).with(Options::new().parent(&former)).register(ctx);
    component_sdk::Custom::builder("aliasType").value("true").register(ctx);
    Ok(())
}
