// main: subdir
fn program(ctx: &Context) -> Result<()> {
    ctx.export("output_true", true);
    Ok(())
}
