//! The file that `--context` names.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use pulumi_coder_model::BuildContext;

/// All that Coder can send for one job.
const MAX_MIB: u64 = 4;

pub fn read(path: &Path) -> Result<BuildContext> {
    let text = pulumi_coder_text::read(path, MAX_MIB).with_context(|| format!("cannot read {}", path.display()))?;
    parse(&text).map_err(|cause| anyhow!("{} is not a build context: {cause}", path.display()))
}

fn parse(text: &str) -> Result<BuildContext, String> {
    // Broken syntax can turn a token into a key, which the next step would name.
    serde_json::from_str::<serde::de::IgnoredAny>(text).map_err(|error| format!("it is not JSON: {error}"))?;
    serde_json::from_str(text).map_err(|error| match error.to_string() {
        // serde quotes a value that it refuses, and this file holds tokens.
        cause if cause.starts_with("invalid") || cause.starts_with("unknown variant") => {
            let expected = cause.rsplit_once(", expected ").map(|(_, expected)| format!("expected {expected}"));
            expected.unwrap_or_else(|| format!("the value at line {} column {} is wrong", error.line(), error.column()))
        }
        cause => cause,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    fn sample() -> serde_json::Value {
        serde_json::json!({
            "prebuild": "claim", "parameters": { "size": 2, "password": SECRET }, "external_auth_tokens": { "git": SECRET },
            "owner": { "full_name": "Zoë", "session_token": SECRET, "groups": ["a"], "rbac_roles": [{ "name": "b" }] },
        })
    }

    #[test]
    fn it_means_the_same_however_it_was_saved() {
        let (text, file) = (format!("{:#}\n", sample()), tempfile::NamedTempFile::new().unwrap());
        for (form, bytes) in mutate::saved_forms(&text) {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(read(file.path()).unwrap(), parse(&text).unwrap(), "{form}");
        }
    }

    #[test]
    fn a_fault_is_named_and_placed_with_no_value() {
        for (text, expected) in [
            (r#"{"url": "C:\hunter2"}"#, "not JSON: invalid escape at line 1"),
            (r#"{"importing": "hunter2"}"#, "expected a boolean at line 1"),
            (r#"{"prebuild": "hunter2"}"#, "claim"),
            (r#"{"onwer": "hunter2"}"#, "unknown field `onwer`"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.contains(expected) && !error.contains("hunter2"), "{error}");
        }
    }

    proptest! {
        #[test]
        fn fuzz_context_files(text in mutate::json_text([sample()])) {
            if let Err(error) = parse(&text) {
                prop_assert!(!error.contains(SECRET), "{error}");
            }
        }
    }
}
