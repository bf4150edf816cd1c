// sdks: read@39.0.0
fn program(ctx: &Context) -> Result<()> {
    let res = read_sdk::Resource::lookup("res", "existing-id").state("lookup", "existing-key").read(ctx);
    ctx.export("resourceId", res.id());
    ctx.export("resourceUrn", res.urn());
    ctx.export("lookup", res.lookup_());
    ctx.export("value", res.value());
    Ok(())
}
