//! What never goes into an archive, whatever `.gitignore` says. Everyone who may read a template can download it.

use std::{path::Path, sync::LazyLock};

use pulumi_coder_runner::State;
use regex::Regex;

/// Made again on the provisioner, or of no use there. `.gitignore` files have already been applied, and packed they
/// could hide a path dependency from the build.
const MADE_LOCALLY: [&str; 14] = [
    ".git",
    ".gitignore",
    ".DS_Store",
    ".mypy_cache",
    ".pulumi",
    ".pulumi-coder",
    ".pytest_cache",
    ".ruff_cache",
    ".terraform",
    ".venv",
    "__pycache__",
    "node_modules",
    "target",
    "venv",
];

/// Whether the file or folder at `path` is left out, with nothing to say about it.
pub fn is_clutter(path: &Path) -> bool {
    MADE_LOCALLY.contains(&name_of(path).as_str()) || path.join("pyvenv.cfg").exists()
}

/// Why the file or folder at `path` is left out, judging by its name.
pub fn by_name(path: &Path) -> Option<&'static str> {
    let name = name_of(path);
    let in_cargo_folder = path.parent().is_some_and(|folder| folder.ends_with(".cargo"));
    if name.starts_with(".env") || name.ends_with(".tfvars") || name.ends_with(".tfvars.json") {
        Some("such files hold secrets")
    } else if name.contains(".tfstate") || name.ends_with(".tfplan") {
        Some("it is state")
    } else if [".netrc", "_netrc", ".pypirc", ".git-credentials"].contains(&name.as_str())
        || (in_cargo_folder && name.starts_with("credentials"))
    {
        Some("it holds registry credentials")
    } else {
        None
    }
}

/// Why a file is left out, judging by what is in it. `text` is `bytes`, decoded.
pub fn by_content(path: &Path, bytes: &[u8], text: &str) -> Option<&'static str> {
    // A value that starts with `$` only names a variable of the provisioner's environment.
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r#"(?im)(_auth|_?authToken|_?password|npmAuthIdent|\btoken)["']?[ \t]*[=: ][ \t]*["']?[^\s$"'=:]"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let is_registry_settings = [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml", "pip.conf", "pip.ini", "uv.toml"]
        .contains(&name_of(path).as_str())
        || path.parent().is_some_and(|folder| folder.ends_with(".cargo"));
    if is_registry_settings && (TOKEN.is_match(text) || has_password_in_url(text)) {
        return Some("it holds a registry token");
    }
    let is_export = || {
        serde_json::from_str::<serde_json::Value>(text)
            .is_ok_and(|json| json["deployment"]["manifest"].is_object() || json["checkpoint"]["stack"].is_string())
    };
    (text.trim_start().starts_with('{') && (matches!(State::open(bytes), Ok(Some(_))) || is_export()))
        .then_some("it is state")
}

/// Whether `text` has a URL of the form `scheme://user:password@host`, or with a token for its user.
pub fn has_password_in_url(text: &str) -> bool {
    static URL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"https?://([^\s/:@"']*:[^\s/@$"'][^\s/@"']*|[\w-]{20,})@"#).expect("the pattern is valid")
    });
    URL.is_match(text)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn registry_settings_are_left_out_only_when_they_hold_a_token() {
        for (name, text, left_out) in [
            (".npmrc", "//npm.example.com/:_authToken=abc\r\n", true),
            (".npmrc", "_auth = \"abc\"", true),
            (".npmrc", "//npm.example.com/:_authToken=${NPM_TOKEN}\n", false),
            (".npmrc", "registry=https://npm.example.com:8443/\nalways-auth=true\n", false),
            (".yarnrc.yml", "npmAuthToken: abc", true),
            ("pip.conf", "index-url = https://ci:abc@pypi.example.com/simple", true),
            (".cargo/config.toml", "[registries.own]\ntoken = \"abc\"", true),
            (".cargo/config.toml", "[registry]\nglobal-credential-providers = [\"cargo:token\"]", false),
            ("main.py", "token = agent.token", false),
        ] {
            assert_eq!(by_content(Path::new(name), text.as_bytes(), text).is_some(), left_out, "{name}: {text}");
        }
    }
}
