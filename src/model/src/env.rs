//! One environment variable of an agent.

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{Rules, words};

words! {
    /// What happens when an earlier `Env` has the same name.
    #[derive(Default)]
    MergeStrategy {
        #[default]
        Replace = "replace",
        Append = "append",
        Prepend = "prepend",
        Error = "error",
    }
}

/// An environment variable for everything that an agent runs.
///
/// Several with one name are merged in the order of their parents' logical names, and then their own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Env {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub agent_id: String,
    /// The variable's name.
    pub name: String,
    /// Its value.
    #[serde(default)]
    pub value: String,
    /// What happens when an earlier `Env` has the same name. `append` and `prepend` join the values with a colon.
    #[serde(default)]
    pub merge_strategy: MergeStrategy,
}

impl Rules for Env {
    const NAME: &'static str = "Env";
    const NOUN: &'static str = "env";

    fn check(&self, check: &mut Check) {
        let starts_well = self.name.starts_with(|c: char| !c.is_ascii_digit());
        if !starts_well || !self.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            check.reject("name", &self.name, "use ASCII letters, digits and underscores, and no digit first");
        }
    }
}
