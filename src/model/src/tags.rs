//! The tags that route a workspace's builds.

use std::collections::BTreeMap;

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{self, Rules};

/// Tags that a provisioner must have to build the template's workspaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct WorkspaceTags {
    /// The tags' values, by name.
    #[serde(default)]
    pub tags: BTreeMap<String, String>,
}

impl Rules for WorkspaceTags {
    const NAME: &'static str = "WorkspaceTags";
    const NOUN: &'static str = "workspace tags";

    fn check(&self, check: &mut Check) {
        rules::public(check, &["tags"]);
    }
}
