// sdks: read@39.0.0
fn program(ctx: &Context) -> Result<()> {
    let source = read_sdk::Resource::builder("src").value(true).register(ctx);
    let res = read_sdk::Resource::lookup("res", source.id()).state("lookup", "existing-key").read(ctx);
    ctx.export("resourceId", res.id());
    ctx.export("resourceUrn", res.urn());
    ctx.export("lookup", res.lookup_());
    ctx.export("value", res.value());
    Ok(())
}
