//! The generated files of this repository.

use std::{fs, io, path::Path};

use pulumi_coder_codegen::checkout;
use serde_json::{Value, json};

fn read(path: &str) -> io::Result<String> {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path))
}

/// Generates as if the `compute` schema had been edited.
fn generate_with(edit: impl Fn(&mut Value)) -> Result<pulumi_coder_codegen::Files, checkout::Error> {
    checkout::generate(|path| {
        if path != "sdk/schema/compute.json" {
            return read(path);
        }
        let mut schema = serde_json::from_str(&read(path)?)?;
        edit(&mut schema);
        Ok(schema.to_string())
    })
}

#[test]
fn no_generated_file_is_stale() {
    let files = checkout::generate(read).unwrap();
    let stale: Vec<_> = files.iter().filter(|(path, text)| read(path).ok().as_ref() != Some(text)).collect();
    let stale: Vec<_> = stale.into_iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run `make generate`, which rewrites {stale:#?}");
}

#[test]
fn a_new_input_reaches_both_sdks_and_the_manual_with_its_text_intact() {
    let files = generate_with(|schema| {
        schema["types"]["compute:index:Speed"] = json!({"type": "string", "enum": [{"value": "a"}, {"value": "b"}]});
        schema["resources"]["compute:index:Command"]["inputProperties"]["from"] =
            json!({"$ref": "#/types/compute:index:Speed", "description": r#"Has """, \n, */ and |."#});
    })
    .unwrap();
    for (path, expected) in [
        ("sdk/python/pulumi_compute/_generated.py", "from_: Input[types.Speed] | None = None,"),
        ("sdk/python/pulumi_compute/_generated.py", r#":param from_: Has \"\"\", \\n, */ and |."#),
        ("sdk/python/pulumi_compute/types.py", r#"Speed = Literal["a", "b"]"#),
        ("sdk/nodejs/compute/generated.d.ts", r#"/** Has """, \n, *\/ and |. */"#),
        ("sdk/nodejs/compute/generated.d.ts", r#"type Speed = "a" | "b";"#),
        ("docs/resources.md", r#"| `from_` | `a`, `b` | Has """, \n, */ and \|. |"#),
    ] {
        assert!(files[path].contains(expected), "{path} lacks {expected}");
    }
}

#[test]
fn what_the_generators_cannot_express_is_refused_by_its_token() {
    let error = generate_with(|schema| schema["resources"]["compute:net:Port"] = json!({})).unwrap_err();
    assert!(error.to_string().starts_with("compute:net:Port: "), "{error}");
}
