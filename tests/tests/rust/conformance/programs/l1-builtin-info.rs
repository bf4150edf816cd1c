fn program(ctx: &Context) -> Result<()> {
    ctx.export("stackOutput", ctx.stack());
    ctx.export("projectOutput", ctx.project());
    ctx.export("organizationOutput", ctx.organization());
    Ok(())
}
