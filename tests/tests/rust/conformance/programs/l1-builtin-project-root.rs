fn program(ctx: &Context) -> Result<()> {
    ctx.export("rootDirectoryOutput", ctx.root_directory().to_str());
    Ok(())
}
