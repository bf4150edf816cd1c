// sdks: read@39.0.0 fail-on-create@4.0.0
fn program(ctx: &Context) -> Result<()> {
    let failing = fail_on_create_sdk::Resource::builder("failing").value(false).register(ctx);
    let after = read_sdk::Resource::lookup("res", "existing-id")
        .state("lookup", "existing-key")
        .with(Options::new().depends_on(&failing))
        .read(ctx);
    let from = read_sdk::Resource::lookup("res_prop_dep", "existing-id")
        .state("lookup", pulumi::format!("existing-key-{}", failing.value()))
        .read(ctx);
    ctx.export("readValue", after.value());
    ctx.export("readPropDepValue", from.value());
    Ok(())
}
