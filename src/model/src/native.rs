//! Parameter values are text, but authors may write a number, a boolean or a list.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a string, a number, a boolean or a list of strings")]
#[schemars(inline)]
pub(crate) enum Native {
    Text(String),
    Number(#[schemars(with = "f64")] serde_json::Number),
    Bool(bool),
    List(Vec<String>),
}

impl Native {
    fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
            Self::Bool(flag) => flag.to_string(),
            Self::List(items) => serde_json::Value::from(items).to_string(),
        }
    }
}

pub(crate) fn option<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<Native>::deserialize(deserializer)?.map(Native::into_text))
}

pub(crate) fn list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    let items = Option::<Vec<Native>>::deserialize(deserializer)?;
    Ok(items.map(|items| items.into_iter().map(Native::into_text).collect()))
}

pub(crate) fn map<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, String>, D::Error> {
    let values = BTreeMap::<String, Native>::deserialize(deserializer)?;
    Ok(values.into_iter().map(|(name, value)| (name, value.into_text())).collect())
}
