fn program(ctx: &Context) -> Result<()> {
    let other = StackReference::new(ctx, "organization/other/dev");
    ctx.export("plain", other.require::<String>("plain"));
    ctx.export("secret", other.get::<String>("secret"));
    ctx.export("secret_unsecret", other.require::<String>("secret").unsecret());
    Ok(())
}
