// runs: 3
fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (a, b): (f64, f64) = (config.require("a")?, config.require("b")?);
    let (c, d): (i64, i64) = (config.require("c")?, config.require("d")?);
    ctx.export("maxResult", a.max(b));
    ctx.export("minResult", a.min(b));
    ctx.export("intMaxResult", c.max(d));
    ctx.export("intMinResult", c.min(d));
    Ok(())
}
