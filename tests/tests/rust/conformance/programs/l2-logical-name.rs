// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let value: bool = ctx.config().require("cC-Charlie_charlie.😃⁉️")?;
    let res = simple_sdk::Resource::builder("aA-Alpha_alpha.🤯⁉️").value(value).register(ctx);
    ctx.export("bB-Beta_beta.💜⁉", res.value());
    ctx.export("dD-Delta_delta.🔥⁉", res.value());
    Ok(())
}
