//! Rewrites the checkout's SDKs and reference page from the schemas in `sdk/schema`.

use std::{fs, path::Path};

use pulumi_coder_codegen::checkout;

fn main() -> Result<(), checkout::Error> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |path: &str| fs::read_to_string(root.join(path));
    for (path, text) in checkout::generate(read)? {
        // The binary embeds the SDKs, so touching an unchanged file would cost a rebuild.
        if read(&path).is_ok_and(|old| old == text) {
            continue;
        }
        let file = root.join(&path);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(file, text)?;
        println!("wrote {path}");
    }
    Ok(())
}
