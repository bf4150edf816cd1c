// sdks: simple@2.0.0 read-id-rewrite@58.0.0
fn program(ctx: &Context) -> Result<()> {
    use read_id_rewrite_sdk::Resource;
    let known = Resource::lookup("res", "existing-id").state("lookup", "existing-key").read(ctx);
    let source = simple_sdk::Resource::builder("src").value(true).register(ctx);
    let unknown = Resource::lookup("unknownRes", source.id()).state("lookup", "another-key").read(ctx);
    ctx.export("resourceId", known.id());
    ctx.export("lookup", known.lookup_());
    ctx.export("unknownResourceId", unknown.id());
    ctx.export("unknownLookup", unknown.lookup_());
    Ok(())
}
