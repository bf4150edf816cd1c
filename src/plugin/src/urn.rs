//! A resource's URN and its parts.

use std::{borrow::Borrow, fmt};

use serde::{Deserialize, Serialize};

/// `urn:pulumi:STACK::PROJECT::PARENT_TYPE$TYPE::NAME`. A part that is missing reads as empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Urn(String);

impl Urn {
    /// The whole URN.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether this has the form of a URN.
    pub fn is_valid(&self) -> bool {
        self.0.starts_with("urn:pulumi:") && self.0.splitn(4, "::").count() == 4
    }

    /// The stack's name.
    pub fn stack(&self) -> &str {
        self.part(0).strip_prefix("urn:pulumi:").unwrap_or_default()
    }

    /// The project's name.
    pub fn project(&self) -> &str {
        self.part(1)
    }

    /// The type tokens of the resource's ancestors and its own, joined by `$`.
    pub fn qualified_type(&self) -> &str {
        self.part(2)
    }

    /// The resource's own type token, such as `coder:index:Agent`.
    pub fn type_token(&self) -> &str {
        self.qualified_type().rsplit('$').next().unwrap_or_default()
    }

    /// The logical name, which may itself hold `::`.
    pub fn name(&self) -> &str {
        self.part(3)
    }

    fn part(&self, index: usize) -> &str {
        self.0.splitn(4, "::").nth(index).unwrap_or_default()
    }
}

impl From<String> for Urn {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for Urn {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl Borrow<str> for Urn {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Urn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
