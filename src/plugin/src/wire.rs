//! Values as Pulumi writes them: in gRPC messages, and in a deployment's JSON.

use prost_types::{ListValue, Struct, value::Kind};
use serde_json::{Value as Json, json};

use crate::value::{Map, Value, number_to_json};

/// The key that marks an object as something other than plain data.
pub(crate) const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";
const OUTPUT: &str = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

/// The text that stands for an unknown value.
pub const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/// The engine has one marker for each type: string, boolean, number, array, asset, archive and object.
const UNKNOWNS: [&str; 7] = [
    UNKNOWN,
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
];

/// The most levels that a value may have. Each secret holds JSON text of its own, so the parser's limit bounds nothing.
const DEEPEST: usize = 256;

/// Why a deployment's properties could not be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeploymentError {
    /// A secret holds only its ciphertext.
    #[error("its secrets are still encrypted; export it with `pulumi stack export --show-secrets`")]
    Encrypted,
    /// A secret holds neither ciphertext nor valid plaintext.
    #[error("one of its secrets is malformed")]
    MalformedSecret,
    /// Properties are something other than an object.
    #[error("a resource's properties are not an object")]
    NotAnObject,
    /// A value is nested beyond the limit.
    #[error("one of its values is nested more than {DEEPEST} levels deep")]
    TooDeep,
}

/// The properties in a gRPC message.
pub fn from_struct(properties: Struct) -> Map {
    properties.fields.into_iter().map(|(key, value)| (key, value.into())).collect()
}

/// `properties` for a gRPC message.
pub fn to_struct(properties: &Map) -> Struct {
    Struct { fields: properties.iter().map(|(key, value)| (key.clone(), value.into())).collect() }
}

/// A resource's `inputs` or `outputs` in a deployment whose secrets are plaintext. Null counts as empty.
pub fn from_deployment(properties: &Json) -> Result<Map, DeploymentError> {
    match Value::from_deployment(properties)? {
        Value::Object(map) => Ok(map),
        Value::Null => Ok(Map::new()),
        _ => Err(DeploymentError::NotAnObject),
    }
}

/// `properties` for a deployment, with secrets as plaintext.
pub fn to_deployment(properties: &Map) -> Json {
    properties.iter().map(|(key, value)| (key.clone(), value.to_deployment())).collect()
}

fn from_text(text: String) -> Value {
    if UNKNOWNS.contains(&text.as_str()) { Value::Unknown } else { Value::String(text) }
}

impl Value {
    /// One value of a deployment whose secrets are plaintext.
    pub fn from_deployment(json: &Json) -> Result<Self, DeploymentError> {
        Self::from_deployment_within(json, DEEPEST)
    }

    fn from_deployment_within(json: &Json, levels: usize) -> Result<Self, DeploymentError> {
        let levels = levels.checked_sub(1).ok_or(DeploymentError::TooDeep)?;
        let inner = |json: &Json| Self::from_deployment_within(json, levels);
        Ok(match json {
            Json::String(text) => from_text(text.clone()),
            Json::Array(items) => Self::Array(items.iter().map(inner).collect::<Result<_, _>>()?),
            Json::Object(map) if map.get(SIGNATURE).is_some_and(|signature| signature == SECRET) => {
                let plaintext = match map.get("plaintext").and_then(Json::as_str) {
                    Some(text) => serde_json::from_str(text).map_err(|_| DeploymentError::MalformedSecret)?,
                    None if map.contains_key("ciphertext") => return Err(DeploymentError::Encrypted),
                    None => return Err(DeploymentError::MalformedSecret),
                };
                Self::secret(inner(&plaintext)?)
            }
            Json::Object(map) => {
                Self::Object(map.iter().map(|(key, item)| Ok((key.clone(), inner(item)?))).collect::<Result<_, _>>()?)
            }
            scalar => scalar.clone().into(),
        })
    }

    /// This value for a deployment, with secrets as plaintext.
    pub fn to_deployment(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Number(number) => number_to_json(*number),
            Self::String(text) => Json::String(text.clone()),
            Self::Array(items) => items.iter().map(Self::to_deployment).collect(),
            Self::Object(map) => to_deployment(map),
            Self::Secret(inner) => json!({ SIGNATURE: SECRET, "plaintext": inner.to_deployment().to_string() }),
            Self::Unknown => UNKNOWN.into(),
        }
    }
}

impl From<prost_types::Value> for Value {
    fn from(value: prost_types::Value) -> Self {
        match value.kind {
            None | Some(Kind::NullValue(_)) => Self::Null,
            Some(Kind::BoolValue(flag)) => Self::Bool(flag),
            Some(Kind::NumberValue(number)) => Self::Number(number),
            Some(Kind::StringValue(text)) => from_text(text),
            Some(Kind::ListValue(list)) => list.values.into(),
            Some(Kind::StructValue(object)) => {
                let mut map = from_struct(object);
                match map.get(SIGNATURE).and_then(Self::as_str) {
                    Some(SECRET) => Self::secret(map.remove("value")),
                    Some(OUTPUT) => {
                        let secret = map.get("secret").and_then(Self::as_bool) == Some(true);
                        map.remove("value").unwrap_or(Self::Unknown).secret_if(secret)
                    }
                    _ => Self::Object(map),
                }
            }
        }
    }
}

impl From<&Value> for prost_types::Value {
    fn from(value: &Value) -> Self {
        let kind = match value {
            Value::Null => Kind::NullValue(0),
            Value::Bool(flag) => Kind::BoolValue(*flag),
            Value::Number(number) => Kind::NumberValue(*number),
            Value::String(text) => Kind::StringValue(text.clone()),
            Value::Array(items) => Kind::ListValue(ListValue { values: items.iter().map(Self::from).collect() }),
            Value::Object(map) => Kind::StructValue(to_struct(map)),
            Value::Secret(inner) => Kind::StructValue(Struct {
                fields: [(SIGNATURE.to_owned(), SECRET.into()), ("value".to_owned(), Self::from(&**inner))].into(),
            }),
            Value::Unknown => Kind::StringValue(UNKNOWN.to_owned()),
        };
        Self { kind: Some(kind) }
    }
}
