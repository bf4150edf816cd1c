// sdks: large@4.3.2
fn program(ctx: &Context) -> Result<()> {
    ctx.export("output", large_sdk::Map::builder("res").value("leaf").depth(300).register(ctx).value());
    Ok(())
}
