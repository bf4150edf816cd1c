// sdks: read@39.0.0
fn program(ctx: &Context) -> Result<()> {
    let failing = read_sdk::Resource::lookup("failing", "existing-id").state("lookup", "fail").read(ctx);
    ctx.export("failingValue", failing.value());
    ctx.export("failingLookup", failing.lookup_());
    Ok(())
}
