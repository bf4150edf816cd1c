fn program(ctx: &Context) -> Result<()> {
    let hidden = ctx.config().require_secret::<String>("aSecret")?;
    let open: String = ctx.config().require("notSecret")?;
    ctx.export("roundtripSecret", &hidden);
    ctx.export("roundtripNotSecret", &open);
    ctx.export("double", hidden.secret());
    ctx.export("open", hidden.unsecret());
    ctx.export("close", Output::known(open).secret());
    Ok(())
}
