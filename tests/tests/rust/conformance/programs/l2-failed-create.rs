// sdks: simple@2.0.0 fail-on-create@4.0.0
fn program(ctx: &Context) -> Result<()> {
    let failing = fail_on_create_sdk::Resource::builder("failing").value(false).register(ctx);
    simple_sdk::Resource::builder("dependent").value(true).with(Options::new().depends_on(&failing)).register(ctx);
    let on_output = simple_sdk::Resource::builder("dependent_on_output").value(failing.value()).register(ctx);
    let independent = simple_sdk::Resource::builder("independent").value(true).register(ctx);
    simple_sdk::Resource::builder("double_dependency")
        .value(true)
        .with(Options::new().depends_on(&independent).depends_on(&on_output))
        .register(ctx);
    Ok(())
}
