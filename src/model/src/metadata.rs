//! What the dashboard says about a resource.

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{self, Rules};

/// What the dashboard says about one resource, and what that resource costs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    /// The resource's `id`. An agent's `id` stands for the resource that hosts it.
    pub resource_id: String,
    /// Leaves the resource out of the dashboard.
    #[serde(default)]
    pub hide: bool,
    /// An icon's URL, or the path of one of Coder's own: `/icon/database.svg`.
    #[serde(default)]
    pub icon: String,
    /// The credits that the resource takes from its owner's quota.
    #[serde(default)]
    pub daily_cost: i32,
    /// The facts to show, in order.
    #[serde(default)]
    pub items: Vec<MetadataItem>,
}

/// One fact about a resource.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MetadataItem {
    /// Its label, unique within the resource.
    pub key: String,
    /// Its text. Coder leaves out an item that has none.
    pub value: Option<String>,
    /// Hides the text until the user asks for it. A secret value is always hidden.
    #[serde(default)]
    pub sensitive: bool,
}

impl Rules for Metadata {
    const NAME: &'static str = "Metadata";
    const NOUN: &'static str = "metadata";

    fn check(&self, check: &mut Check) {
        rules::icon(check, &self.icon);
        rules::unique(check, "items", "key", self.items.iter().map(|item| &item.key));
        for (index, item) in self.items.iter().enumerate() {
            rules::max_chars(check, &format!("items[{index}].key"), &item.key, 1024);
        }
    }
}
