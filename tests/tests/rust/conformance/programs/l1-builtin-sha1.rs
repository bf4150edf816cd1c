// runs: 2
// crates: sha1@0.11 hex@0.4
fn program(ctx: &Context) -> Result<()> {
    use sha1::{Digest, Sha1};
    ctx.export("hash", hex::encode(Sha1::digest(ctx.config().require::<String>("input")?)));
    Ok(())
}
