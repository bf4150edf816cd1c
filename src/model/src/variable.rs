//! A template variable: one entry of the `config:` block in `Pulumi.yaml`.

use serde::{Deserialize, Serialize};

use crate::rules::words;

words! {
    /// A variable's type, as `Pulumi.yaml` spells it.
    #[derive(Default)]
    VariableType {
        #[default]
        String = "string",
        Integer = "integer",
        Boolean = "boolean",
        Array = "array",
        Object = "object",
    }
}

/// A value that the template's administrator sets once for all its workspaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variable {
    /// The key in `config:`.
    pub name: String,
    /// What its text must parse as.
    pub r#type: VariableType,
    /// What it is for.
    pub description: String,
    /// The default as text, which is JSON for an array or object. With none, a value is required.
    pub default: Option<String>,
    /// Whether its value is kept out of logs.
    pub secret: bool,
}
