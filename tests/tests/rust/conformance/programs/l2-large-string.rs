// sdks: large@4.3.2
fn program(ctx: &Context) -> Result<()> {
    ctx.export("output", large_sdk::StringResource::builder("res").value("hello world").register(ctx).value());
    Ok(())
}
