fn program(ctx: &Context) -> Result<()> {
    ctx.export("cwdOutput", std::env::current_dir()?.to_str());
    Ok(())
}
