fn program(ctx: &Context) -> Result<()> {
    let _ = ctx;
    Ok(())
}
