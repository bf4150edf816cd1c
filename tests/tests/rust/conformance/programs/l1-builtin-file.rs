// crates: base64@0.23 sha2@0.11
fn program(ctx: &Context) -> Result<()> {
    use base64::{Engine, engine::general_purpose::STANDARD};
    use sha2::{Digest, Sha256};
    // The suite does not copy its data into an overriding project.
    let text = std::fs::read_to_string("../../source/l1-builtin-file/testfile.txt")?;
    ctx.export("fileB64", STANDARD.encode(&text));
    ctx.export("fileSha", STANDARD.encode(Sha256::digest(&text)));
    ctx.export("fileContent", text);
    Ok(())
}
