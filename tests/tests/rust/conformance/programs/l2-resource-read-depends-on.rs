// sdks: simple@2.0.0 read@39.0.0
fn program(ctx: &Context) -> Result<()> {
    let source = simple_sdk::Resource::builder("src").value(true).register(ctx);
    let res = read_sdk::Resource::lookup("res", "existing-id")
        .state("lookup", "existing-key")
        .with(Options::new().depends_on(&source))
        .read(ctx);
    ctx.export("resourceId", res.id());
    ctx.export("resourceUrn", res.urn());
    ctx.export("lookup", res.lookup_());
    ctx.export("value", res.value());
    Ok(())
}
