//! Reading manifests, and Cargo's answers.

use std::path::Path;

use proptest::prelude::*;
use pulumi_coder_language::cargo;
use pulumi_coder_mutate as mutate;
use serde_json::{Value, json};

const MANIFEST: &str = "[dependencies]\nsdk = { path = \"../é d/sdk\" }\n\n[workspace]\n";

/// A program whose two dependencies need each other, beside a package that it does not use.
fn metadata() -> Value {
    let package =
        |name: &str| json!({"id": name, "name": name, "version": "1", "metadata": {"pulumi": {"plugin": name}}});
    let node = |id: &str, needs: &str| json!({"id": id, "dependencies": [needs]});
    json!({
        "workspace_default_members": ["program"],
        "packages": [package("a"), package("b"), package("unused")],
        "resolve": {"nodes": [node("program", "a"), node("a", "b"), node("b", "a")]},
    })
}

#[test]
fn a_manifest_reads_the_same_in_each_form_that_cargo_takes() {
    for text in [MANIFEST.to_owned(), format!("\u{feff}{}", MANIFEST.replace('\n', "\r\n"))] {
        assert_eq!(cargo::path_dependencies(Path::new("/a/b"), &text), [Path::new("/a/é d/sdk")]);
        assert!(cargo::is_workspace(&text));
    }
}

#[test]
fn only_what_the_program_reaches_is_a_dependency() {
    let found = cargo::dependencies(&metadata().to_string()).unwrap();
    assert_eq!(found.iter().map(|one| (&*one.name, one.direct)).collect::<Vec<_>>(), [("a", true), ("b", false)]);
}

proptest! {
    #[test]
    fn fuzz_metadata(text in mutate::json_text([metadata()])) {
        prop_assert_eq!(cargo::dependencies(&text).is_ok(), serde_json::from_str::<Value>(&text).is_ok());
    }

    #[test]
    fn fuzz_manifests(text in mutate::text([MANIFEST])) {
        for path in cargo::path_dependencies(Path::new("/a/b"), &text) {
            prop_assert!(path.is_absolute() && path.iter().all(|part| part != ".."));
        }
    }
}
