fn program(ctx: &Context) -> Result<()> {
    ctx.export("output_true", true);
    ctx.export("output_false", false);
    Ok(())
}
