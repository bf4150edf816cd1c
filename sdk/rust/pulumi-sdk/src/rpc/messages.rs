//! The messages that a program exchanges with the engine, with only the fields in use.
//!
//! Property values stay as bytes here, which is the same on the wire: [`super::wire`] reads and writes them.

use std::collections::BTreeMap;

use bytes::Bytes;
use prost::Message;

use super::Request;

/// The `result` of a resource that failed under `--continue-on-error`.
pub const FAILED: i32 = 1;

macro_rules! methods {
    ($($method:literal: $request:ty => $reply:ty,)*) => {$(
        impl Request for $request {
            const METHOD: &'static str = $method;
            type Reply = $reply;
        }
    )*};
}

methods! {
    "ResourceMonitor/RegisterResource": Register => Registered,
    "ResourceMonitor/ReadResource": Read => WasRead,
    "ResourceMonitor/RegisterResourceOutputs": RegisterOutputs => (),
    "ResourceMonitor/Invoke": Invoke => Invoked,
    "ResourceMonitor/Call": Call => Called,
    "ResourceMonitor/RegisterPackage": RegisterPackage => PackageRegistered,
    "Engine/Log": Log => (),
    "Engine/RequirePulumiVersion": RequireVersion => (),
}

impl Register {
    /// Announces what the SDK understands. Every supported CLI has these features, so none is asked for.
    pub fn capable() -> Self {
        Self {
            accept_secrets: true,
            accept_resources: true,
            supports_partial_values: true,
            supports_result_reporting: true,
            alias_specs: true,
            ..Self::default()
        }
    }
}

/// A `RegisterResourceRequest`.
#[derive(Clone, PartialEq, Message)]
pub struct Register {
    #[prost(string, tag = "1")]
    pub token: String,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(string, tag = "3")]
    pub parent: String,
    #[prost(bool, tag = "4")]
    pub custom: bool,
    #[prost(bytes = "bytes", optional, tag = "5")]
    pub inputs: Option<Bytes>,
    #[prost(bool, optional, tag = "6")]
    pub protect: Option<bool>,
    #[prost(string, repeated, tag = "7")]
    pub dependencies: Vec<String>,
    #[prost(string, tag = "8")]
    pub provider: String,
    #[prost(btree_map = "string, message", tag = "9")]
    pub property_dependencies: BTreeMap<String, Urns>,
    #[prost(bool, tag = "10")]
    pub delete_before_replace: bool,
    #[prost(string, tag = "11")]
    pub version: String,
    #[prost(string, repeated, tag = "12")]
    pub ignore_changes: Vec<String>,
    #[prost(bool, tag = "13")]
    pub accept_secrets: bool,
    #[prost(string, repeated, tag = "14")]
    pub additional_secret_outputs: Vec<String>,
    #[prost(string, tag = "16")]
    pub import_id: String,
    #[prost(message, optional, tag = "17")]
    pub timeouts: Option<Timeouts>,
    #[prost(bool, tag = "18")]
    pub delete_before_replace_defined: bool,
    #[prost(bool, tag = "19")]
    pub supports_partial_values: bool,
    #[prost(bool, tag = "20")]
    pub remote: bool,
    #[prost(bool, tag = "21")]
    pub accept_resources: bool,
    #[prost(btree_map = "string, string", tag = "22")]
    pub providers: BTreeMap<String, String>,
    #[prost(string, repeated, tag = "23")]
    pub replace_on_changes: Vec<String>,
    #[prost(string, tag = "24")]
    pub plugin_download_url: String,
    #[prost(bool, optional, tag = "25")]
    pub retain_on_delete: Option<bool>,
    #[prost(message, repeated, tag = "26")]
    pub aliases: Vec<Alias>,
    #[prost(string, tag = "27")]
    pub deleted_with: String,
    #[prost(bool, tag = "28")]
    pub alias_specs: bool,
    #[prost(bool, tag = "32")]
    pub supports_result_reporting: bool,
    #[prost(string, tag = "33")]
    pub package_reference: String,
    #[prost(string, repeated, tag = "37")]
    pub hide_diffs: Vec<String>,
    #[prost(string, repeated, tag = "38")]
    pub replace_with: Vec<String>,
    #[prost(bytes = "bytes", optional, tag = "39")]
    pub replacement_trigger: Option<Bytes>,
    #[prost(btree_map = "string, string", tag = "41")]
    pub env_var_mappings: BTreeMap<String, String>,
}

/// A `RegisterResourceResponse`.
#[derive(Clone, PartialEq, Message)]
pub struct Registered {
    #[prost(string, tag = "1")]
    pub urn: String,
    #[prost(string, tag = "2")]
    pub id: String,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub outputs: Option<Bytes>,
    #[prost(btree_map = "string, message", tag = "6")]
    pub property_dependencies: BTreeMap<String, Urns>,
    #[prost(int32, tag = "7")]
    pub result: i32,
    #[prost(bool, tag = "8")]
    pub unknown: bool,
}

#[derive(Clone, PartialEq, Message)]
pub struct Urns {
    #[prost(string, repeated, tag = "1")]
    pub urns: Vec<String>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Timeouts {
    #[prost(string, tag = "1")]
    pub create: String,
    #[prost(string, tag = "2")]
    pub update: String,
    #[prost(string, tag = "3")]
    pub delete: String,
    #[prost(string, tag = "4")]
    pub read: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Alias {
    #[prost(string, optional, tag = "1")]
    pub urn: Option<String>,
    #[prost(message, optional, tag = "2")]
    pub spec: Option<AliasSpec>,
}

#[derive(Clone, PartialEq, Message)]
pub struct AliasSpec {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub token: String,
    #[prost(string, tag = "3")]
    pub stack: String,
    #[prost(string, tag = "4")]
    pub project: String,
    #[prost(string, optional, tag = "5")]
    pub parent_urn: Option<String>,
    #[prost(bool, optional, tag = "6")]
    pub no_parent: Option<bool>,
}

/// A `ReadResourceRequest`.
#[derive(Clone, PartialEq, Message)]
pub struct Read {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(string, tag = "2")]
    pub token: String,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub parent: String,
    #[prost(bytes = "bytes", optional, tag = "5")]
    pub state: Option<Bytes>,
    #[prost(string, repeated, tag = "6")]
    pub dependencies: Vec<String>,
    #[prost(string, tag = "7")]
    pub provider: String,
    #[prost(string, tag = "8")]
    pub version: String,
    #[prost(bool, tag = "9")]
    pub accept_secrets: bool,
    #[prost(string, repeated, tag = "10")]
    pub additional_secret_outputs: Vec<String>,
    #[prost(bool, tag = "12")]
    pub accept_resources: bool,
    #[prost(string, tag = "13")]
    pub plugin_download_url: String,
    #[prost(string, tag = "16")]
    pub package_reference: String,
}

/// A `ReadResourceResponse`.
#[derive(Clone, PartialEq, Message)]
pub struct WasRead {
    #[prost(string, tag = "1")]
    pub urn: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub outputs: Option<Bytes>,
    #[prost(int32, tag = "3")]
    pub result: i32,
    #[prost(bool, tag = "4")]
    pub unknown: bool,
    #[prost(string, tag = "5")]
    pub id: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct RegisterOutputs {
    #[prost(string, tag = "1")]
    pub urn: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub outputs: Option<Bytes>,
}

/// A `ResourceInvokeRequest`.
#[derive(Clone, PartialEq, Message)]
pub struct Invoke {
    #[prost(string, tag = "1")]
    pub token: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub arguments: Option<Bytes>,
    #[prost(string, tag = "3")]
    pub provider: String,
    #[prost(string, tag = "4")]
    pub version: String,
    #[prost(bool, tag = "5")]
    pub accept_resources: bool,
    #[prost(string, tag = "6")]
    pub plugin_download_url: String,
    #[prost(string, tag = "9")]
    pub package_reference: String,
    #[prost(string, repeated, tag = "13")]
    pub depends_on: Vec<String>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Invoked {
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub result: Option<Bytes>,
    #[prost(message, repeated, tag = "2")]
    pub failures: Vec<Failure>,
    #[prost(bool, tag = "3")]
    pub unknown: bool,
}

/// A `ResourceCallRequest`.
#[derive(Clone, PartialEq, Message)]
pub struct Call {
    #[prost(string, tag = "1")]
    pub token: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub arguments: Option<Bytes>,
    #[prost(btree_map = "string, message", tag = "3")]
    pub argument_dependencies: BTreeMap<String, Urns>,
    #[prost(string, tag = "4")]
    pub provider: String,
    #[prost(string, tag = "5")]
    pub version: String,
    #[prost(string, tag = "13")]
    pub plugin_download_url: String,
    #[prost(string, tag = "17")]
    pub package_reference: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Called {
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub result: Option<Bytes>,
    #[prost(btree_map = "string, message", tag = "2")]
    pub dependencies: BTreeMap<String, Urns>,
    #[prost(message, repeated, tag = "3")]
    pub failures: Vec<Failure>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Failure {
    #[prost(string, tag = "1")]
    pub property: String,
    #[prost(string, tag = "2")]
    pub reason: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct RegisterPackage {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub version: String,
    #[prost(string, tag = "3")]
    pub download_url: String,
    #[prost(message, optional, tag = "5")]
    pub parameterization: Option<Parameterization>,
    #[prost(message, optional, tag = "6")]
    pub extension: Option<Parameterization>,
}

#[derive(Clone, PartialEq, Message)]
pub struct Parameterization {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub version: String,
    #[prost(bytes = "vec", tag = "3")]
    pub value: Vec<u8>,
}

#[derive(Clone, PartialEq, Message)]
pub struct PackageRegistered {
    #[prost(string, tag = "1")]
    pub reference: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct Log {
    #[prost(int32, tag = "1")]
    pub severity: i32,
    #[prost(string, tag = "2")]
    pub message: String,
    #[prost(string, tag = "3")]
    pub urn: String,
}

#[derive(Clone, PartialEq, Message)]
pub struct RequireVersion {
    #[prost(string, tag = "1")]
    pub range: String,
}
