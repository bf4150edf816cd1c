// main: subdir
fn program(ctx: &Context) -> Result<()> {
    ctx.export("rootDirectoryOutput", ctx.root_directory().to_str());
    ctx.export("workingDirectoryOutput", std::env::current_dir()?.to_str());
    Ok(())
}
