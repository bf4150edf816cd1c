//! A property value, which unlike JSON can be secret or not yet known.

use std::{collections::BTreeMap, fmt};

use serde_json::Value as Json;

use crate::REDACTED;

/// The properties of a resource, or of an object inside one.
pub type Map = BTreeMap<String, Value>;

/// A property value. Assets, archives and resource references are objects that hold Pulumi's signature key.
///
/// The `as_*` accessors look through secrets.
#[derive(Clone, Default, PartialEq)]
pub enum Value {
    /// No value.
    #[default]
    Null,
    /// A boolean.
    Bool(bool),
    /// A number. Pulumi has no separate integers.
    Number(f64),
    /// Text.
    String(String),
    /// A list.
    Array(Vec<Value>),
    /// An object or a map.
    Object(Map),
    /// A value that must not be shown.
    Secret(Box<Value>),
    /// A value that a preview cannot know.
    Unknown,
}

impl Value {
    /// `value` as a secret, wrapped once.
    pub fn secret(value: impl Into<Self>) -> Self {
        match value.into() {
            secret @ Self::Secret(_) => secret,
            plain => Self::Secret(Box::new(plain)),
        }
    }

    /// This value, made secret if `secret` is set.
    pub fn secret_if(self, secret: bool) -> Self {
        if secret { Self::secret(self) } else { self }
    }

    /// The value inside any outer secret wrappers.
    pub fn exposed(&self) -> &Self {
        match self {
            Self::Secret(inner) => inner.exposed(),
            other => other,
        }
    }

    /// Whether this is null.
    pub fn is_null(&self) -> bool {
        matches!(self.exposed(), Self::Null)
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self.exposed() { Some(text) } else { None }
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self.exposed() { Some(*flag) } else { None }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self.exposed() { Some(*number) } else { None }
    }

    /// The elements, if this is a list.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self.exposed() { Some(items) } else { None }
    }

    /// The properties, if this is an object.
    pub fn as_object(&self) -> Option<&Map> {
        if let Self::Object(map) = self.exposed() { Some(map) } else { None }
    }

    /// The property `key`, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_object()?.get(key)
    }

    /// Whether a secret occurs at any depth.
    pub fn contains_secret(&self) -> bool {
        self.any(&|value| matches!(value, Self::Secret(_)))
    }

    /// Whether an unknown occurs at any depth.
    pub fn contains_unknown(&self) -> bool {
        self.any(&|value| matches!(value, Self::Unknown))
    }

    fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Array(items) => items.iter().any(|item| item.any(test)),
                Self::Object(map) => map.values().any(|item| item.any(test)),
                Self::Secret(inner) => inner.any(test),
                _ => false,
            }
    }

    /// Plain JSON, with **secrets in the clear** and unknowns as null.
    pub fn to_exposed_json(&self) -> Json {
        match self {
            Self::Null | Self::Unknown => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Number(number) => number_to_json(*number),
            Self::String(text) => Json::String(text.clone()),
            Self::Array(items) => items.iter().map(Self::to_exposed_json).collect(),
            Self::Object(map) => map.iter().map(|(key, item)| (key.clone(), item.to_exposed_json())).collect(),
            Self::Secret(inner) => inner.to_exposed_json(),
        }
    }
}

/// Whole numbers become JSON integers, so that they print without `.0` and decode into integer fields.
pub(crate) fn number_to_json(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < i64::MAX as f64 { Json::from(number as i64) } else { Json::from(number) }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::String(text) => write!(f, "{text:?}"),
            Self::Array(items) => f.debug_list().entries(items).finish(),
            Self::Object(map) => f.debug_map().entries(map).finish(),
            Self::Secret(_) => f.write_str(REDACTED),
            Self::Unknown => f.write_str("[unknown]"),
        }
    }
}

/// Plain JSON: no object or string has a special meaning. For state, see [`Value::from_deployment`].
impl From<Json> for Value {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::String(text),
            Json::Array(items) => Self::Array(items.into_iter().map(Self::from).collect()),
            Json::Object(map) => Self::Object(map.into_iter().map(|(key, item)| (key, item.into())).collect()),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Self::Object(map)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
