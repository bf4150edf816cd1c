//! Any value that the engine can carry.

use std::{collections::BTreeMap, fmt, ops::Index};

use crate::{Archive, Asset, Error, Resource, Result};

/// Values by name.
pub type Object = BTreeMap<String, Value>;

/// A value of any type. Its `Debug` hides secrets.
#[derive(Clone, Default, PartialEq)]
pub enum Value {
    /// Nothing.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// Pulumi's numbers are all floating point.
    Number(f64),
    /// Text.
    String(String),
    /// A list.
    Array(Vec<Value>),
    /// A map or an object.
    Object(Object),
    /// A file.
    Asset(Asset),
    /// A collection of files.
    Archive(Archive),
    /// Another resource.
    Resource(Box<Reference>),
    /// A value that is encrypted in state and masked in output.
    Secret(Box<Value>),
    /// A value that a preview cannot know yet.
    Unknown,
}

/// A resource used as a value.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The resource's URN.
    pub urn: String,
    /// Its id: text, unknown, or null for a component.
    pub id: Value,
    pub(crate) handle: Option<Resource>,
}

impl PartialEq for Reference {
    fn eq(&self, other: &Self) -> bool {
        self.urn == other.urn && self.id == other.id
    }
}

impl Value {
    /// This value, marked secret as a whole.
    #[must_use]
    pub fn secret(self) -> Self {
        Self::Secret(Box::new(self.revealed()))
    }

    /// This value with no secret marks, at any depth.
    #[must_use]
    pub fn revealed(self) -> Self {
        match self {
            Self::Secret(inner) => inner.revealed(),
            Self::Array(items) => Self::Array(items.into_iter().map(Self::revealed).collect()),
            Self::Object(fields) => Self::Object(fields.into_iter().map(|(k, v)| (k, v.revealed())).collect()),
            other => other,
        }
    }

    /// Whether any part is secret.
    pub fn has_secret(&self) -> bool {
        self.any(&|value| matches!(value, Self::Secret(_)))
    }

    /// Whether any part is unknown.
    pub fn has_unknown(&self) -> bool {
        self.any(&|value| matches!(value, Self::Unknown))
    }

    fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Secret(inner) => inner.any(test),
                Self::Array(items) => items.iter().any(|item| item.any(test)),
                Self::Object(fields) => fields.values().any(|field| field.any(test)),
                _ => false,
            }
    }

    /// Whether this is null.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The text, if this is text and not secret.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The number, if this is one and not secret.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The items, if this is a list and not secret.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// The fields, if this is an object and not secret.
    pub fn as_object(&self) -> Option<&Object> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    /// A field, which is secret or unknown if the object is.
    pub(crate) fn field(&self, key: &str) -> Self {
        match self {
            Self::Secret(inner) => inner.field(key).secret(),
            Self::Unknown => Self::Unknown,
            _ => self[key].clone(),
        }
    }

    /// The type, for messages that must not show the value.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "nothing",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "text",
            Self::Array(_) => "a list",
            Self::Object(_) => "an object",
            Self::Asset(_) => "an asset",
            Self::Archive(_) => "an archive",
            Self::Resource(_) => "a resource",
            Self::Secret(_) => "a secret",
            Self::Unknown => "an unknown value",
        }
    }

    pub(crate) fn to_json(&self) -> Result<serde_json::Value> {
        use serde_json::Value as Json;
        Ok(match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => Json::Bool(*flag),
            Self::Number(number) => whole(*number).map_or_else(|| Json::from(*number), Json::from),
            Self::String(text) => Json::String(text.clone()),
            Self::Array(items) => Json::Array(items.iter().map(Self::to_json).collect::<Result<_>>()?),
            Self::Object(fields) => {
                Json::Object(fields.iter().map(|(k, v)| Ok((k.clone(), v.to_json()?))).collect::<Result<_>>()?)
            }
            other => return Err(Error::new(format_args!("{} cannot be written as JSON", other.kind()))),
        })
    }
}

/// The integer that a number is exactly, if any.
pub(crate) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64)
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) => write!(f, "{number}"),
            Self::String(text) => text.fmt(f),
            Self::Array(items) => items.fmt(f),
            Self::Object(fields) => fields.fmt(f),
            Self::Asset(asset) => asset.fmt(f),
            Self::Archive(archive) => archive.fmt(f),
            Self::Resource(reference) => write!(f, "Resource({})", reference.urn),
            Self::Secret(_) => f.write_str("[secret]"),
            Self::Unknown => f.write_str("[unknown]"),
        }
    }
}

/// A field of an object, or null.
impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        static NULL: Value = Value::Null;
        self.as_object().and_then(|fields| fields.get(key)).unwrap_or(&NULL)
    }
}

/// An item of a list, or null.
impl Index<usize> for Value {
    type Output = Self;

    fn index(&self, index: usize) -> &Self {
        static NULL: Value = Value::Null;
        self.as_array().and_then(|items| items.get(index)).unwrap_or(&NULL)
    }
}

macro_rules! scalars {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }

        impl PartialEq<$type> for Value {
            fn eq(&self, other: &$type) -> bool {
                let other = Self::from(other.to_owned());
                *self == other
            }
        }
    )*};
}
scalars!(bool => Bool, f64 => Number, i32 => Number, &str => String, String => String);

impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(flag) => Self::Bool(flag),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::String(text),
            Json::Array(items) => Self::Array(items.into_iter().map(Self::from).collect()),
            Json::Object(fields) => Self::Object(fields.into_iter().map(|(k, v)| (k, v.into())).collect()),
        }
    }
}
