// runs: 2
// crates: base64@0.23
fn program(ctx: &Context) -> Result<()> {
    use base64::{Engine, engine::general_purpose::STANDARD};
    let bytes = STANDARD.decode(ctx.config().require::<String>("input")?)?;
    ctx.export("roundtrip", STANDARD.encode(&bytes));
    ctx.export("data", String::from_utf8(bytes)?);
    Ok(())
}
