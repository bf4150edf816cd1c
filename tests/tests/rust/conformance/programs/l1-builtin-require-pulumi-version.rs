// runs: 2
fn program(ctx: &Context) -> Result<()> {
    ctx.require_pulumi_version(&ctx.config().require::<String>("version")?);
    Ok(())
}
