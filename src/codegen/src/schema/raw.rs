//! The members of a schema as they are written in JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

/// The top level, without the parts that are read one token at a time.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub name: String,
    pub version: Option<String>,
    pub description: Option<String>,
    #[serde(rename = "pluginDownloadURL")]
    pub plugin_download_url: Option<String>,
    pub meta: Option<Meta>,
    pub parameterization: Option<Parameterization>,
    pub extension_parameterization: Option<Parameterization>,
    pub language: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    pub module_format: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parameterization {
    pub base_provider: BaseProvider,
    #[serde(default)]
    pub parameter: String,
}

#[derive(Deserialize)]
pub struct BaseProvider {
    pub name: String,
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub variables: Map<String, Value>,
    pub defaults: Vec<String>,
}

/// A type, a property, an object or an enum: the format nests each in the next.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    #[serde(rename = "$ref")]
    pub reference: Option<String>,
    pub items: Option<Box<Spec>>,
    pub additional_properties: Option<Box<Spec>>,
    pub one_of: Vec<Spec>,
    pub plain: Plain,
    pub description: Option<String>,
    pub deprecation_message: Option<String>,
    #[serde(rename = "const")]
    pub constant: Option<Value>,
    pub default: Option<Value>,
    pub default_info: DefaultInfo,
    pub secret: bool,
    pub replace_on_changes: bool,
    pub will_replace_on_changes: bool,
    pub properties: Option<Map<String, Value>>,
    pub required: Vec<String>,
    #[serde(rename = "enum")]
    pub values: Option<Vec<EnumValue>>,
}

/// On a property `plain` is a flag. On an object, older schemas list names.
#[derive(Default, Deserialize)]
#[serde(untagged)]
pub enum Plain {
    Flag(bool),
    Names(Vec<String>),
    #[default]
    Unset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DefaultInfo {
    pub environment: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumValue {
    pub name: Option<String>,
    pub value: Value,
    pub description: Option<String>,
    pub deprecation_message: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Resource {
    pub description: Option<String>,
    pub deprecation_message: Option<String>,
    pub input_properties: Map<String, Value>,
    pub required_inputs: Vec<String>,
    pub properties: Map<String, Value>,
    pub required: Vec<String>,
    pub is_component: bool,
    pub is_overlay: bool,
    pub aliases: Vec<Alias>,
    pub methods: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Alias {
    Token(String),
    Object {
        #[serde(rename = "type")]
        token: Option<String>,
    },
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Function {
    pub description: Option<String>,
    pub deprecation_message: Option<String>,
    pub inputs: Option<Spec>,
    pub outputs: Option<Spec>,
    pub return_type: Option<Spec>,
    pub is_overlay: bool,
}
