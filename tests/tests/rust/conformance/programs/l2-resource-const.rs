// sdks: constant@43.0.0
fn program(ctx: &Context) -> Result<()> {
    let first = constant_sdk::Resource::builder("first").register(ctx);
    ctx.export("kind", first.kind());
    ctx.export("flag", first.flag());
    ctx.export("count", first.count());
    ctx.export("ratio", first.ratio());
    Ok(())
}
