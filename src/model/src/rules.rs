//! What every resource has, and the rules that several share.

use std::{collections::BTreeSet, ops::RangeInclusive};

use pulumi_coder_plugin::{Check, Typed};

use crate::go_syntax;

/// The inputs of one of Coder's resources.
pub trait Rules: Typed {
    /// The last part of the type token: `Agent` for `coder:index:Agent`.
    const NAME: &'static str;
    /// What messages call it.
    const NOUN: &'static str;

    /// Applies the rules that need nothing but the inputs.
    fn check(&self, check: &mut Check);
}

/// Gives an enum of unit variants its names in serde, in the schema, and by `as_str` and `Display`.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word that programs write.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }
    };
}
pub(crate) use words;

/// [`is_agent_name`] in words.
pub const AGENT_NAME_RULE: &str = "at most 64 ASCII letters and digits, with single hyphens between them";

/// Whether Coder takes `name` for an agent.
pub fn is_agent_name(name: &str) -> bool {
    name.len() <= 64 && is_slug(&name.to_ascii_lowercase())
}

pub(crate) fn is_slug(text: &str) -> bool {
    text.split('-').all(|word| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit()))
}

/// A limit of Terraform's provider, which counts bytes.
pub(crate) fn max_bytes(check: &mut Check, path: &str, text: &str, limit: usize) {
    if text.len() > limit {
        check.fail(path, format!("is {} bytes long; use at most {limit}", text.len()));
    }
}

/// The width of a column in Coder's database, which counts characters.
pub(crate) fn max_chars(check: &mut Check, path: &str, text: &str, limit: usize) {
    let length = text.chars().count();
    if length > limit {
        check.fail(path, format!("is {length} characters long; Coder stores at most {limit}"));
    }
}

pub(crate) fn not_empty(check: &mut Check, path: &str, text: &str) {
    if text.is_empty() {
        check.fail(path, "is empty; give a value");
    }
}

pub(crate) fn url(check: &mut Check, path: &str, text: &str) {
    if let Err(fault) = go_syntax::url(text) {
        check.reject(path, text, format!("it has {fault}, so it is not a URL or a path such as /icon/code.svg"));
    }
}

pub(crate) fn icon(check: &mut Check, text: &str) {
    url(check, "icon", text);
    max_chars(check, "icon", text, 256);
}

pub(crate) fn within(check: &mut Check, path: &str, number: i32, range: RangeInclusive<i32>) {
    match range.into_inner() {
        (min, max) if (min..=max).contains(&number) => {}
        (min, i32::MAX) => check.reject(path, number, format!("use {min} or more")),
        (min, max) => check.reject(path, number, format!("use {min} to {max}")),
    }
}

/// No two elements of `list` may have the same `field`.
pub(crate) fn unique<'a>(check: &mut Check, list: &str, field: &str, values: impl IntoIterator<Item = &'a String>) {
    let mut seen = BTreeSet::new();
    for (index, value) in values.into_iter().enumerate() {
        let path = format!("{list}[{index}].{field}");
        if check.is_known(&path) && !seen.insert(value) {
            check.reject(&path, value, format!("an earlier entry has that {field}, and each needs its own"));
        }
    }
}

/// `path` may not be written together with any of `others`, whatever their values.
pub(crate) fn conflicts(check: &mut Check, path: &str, others: &[&str]) {
    for other in others {
        if check.is_given(path) && check.is_given(other) {
            check.fail(path, format!("cannot be set together with {other}; remove one of them"));
        }
    }
}

/// Declarations are written to `coder.tf` and shown in Coder's forms, where nothing stays secret.
pub(crate) fn public(check: &mut Check, paths: &[&str]) {
    for path in paths {
        if check.is_secret(path) {
            check.fail(path, "is a secret, which Coder would show to the template's users; use a plain value");
        }
    }
}

/// The first few of `texts`, quoted, for a message.
pub(crate) fn some_of<'a>(texts: impl ExactSizeIterator<Item = &'a String>) -> String {
    const SHOWN: usize = 12;
    let more = if texts.len() > SHOWN { ", ..." } else { "" };
    texts.take(SHOWN).map(|text| format!("{text:?}")).collect::<Vec<_>>().join(", ") + more
}

pub(crate) fn yes() -> bool {
    true
}
