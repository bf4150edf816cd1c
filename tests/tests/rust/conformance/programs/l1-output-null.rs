fn program(ctx: &Context) -> Result<()> {
    ctx.export("array", [Value::Null]);
    Ok(())
}
