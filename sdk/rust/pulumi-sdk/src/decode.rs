//! From the engine's values to Rust types.

use std::collections::BTreeMap;

use crate::{Archive, Asset, Entry, Error, Resource, Result, Value, value::whole};

/// A type that an output or a setting can be read as.
///
/// Providers often leave out what their schema promises, so null reads as the empty text, zero, false or an empty
/// collection.
pub trait Decode: Sized + Clone + Send + Sync + 'static {
    /// Reads a value that holds no secret marks and no unknowns. An error never quotes the value.
    fn decode(value: &Value) -> Result<Self>;

    /// Whether the value is clearly of this type, which picks the member of a union.
    fn recognizes(value: &Value) -> bool {
        !value.is_null() && Self::decode(value).is_ok()
    }
}

/// The error for a value of the wrong type.
pub fn mismatch(expected: &str, found: &Value) -> Error {
    Error::new(format_args!("expected {expected}, found {}", found.kind()))
}

macro_rules! decode {
    ($($type:ty, $expected:literal { $($pattern:pat => $result:expr),* })*) => {$(
        impl Decode for $type {
            fn decode(value: &Value) -> Result<Self> {
                let read: Option<Self> = match value {
                    $($pattern => $result,)*
                    _ => None,
                };
                read.ok_or_else(|| mismatch($expected, value))
            }
        }
    )*};
}

decode! {
    bool, "true or false" { Value::Bool(flag) => Some(*flag), Value::Null => Some(false) }
    f64, "a number" { Value::Number(number) => Some(*number), Value::Null => Some(0.0) }
    i64, "a whole number" { Value::Number(number) => whole(*number), Value::Null => Some(0) }
    String, "text" { Value::String(text) => Some(text.clone()), Value::Null => Some(String::new()) }
    Asset, "an asset" { Value::Asset(asset) => Some(asset.clone()) }
    Archive, "an archive" { Value::Archive(archive) => Some(archive.clone()) }
    Entry, "an asset or an archive" {
        Value::Asset(asset) => Some(asset.clone().into()),
        Value::Archive(archive) => Some(archive.clone().into())
    }
    Resource, "a resource" { Value::Resource(reference) => reference.handle.clone() }
}

macro_rules! narrow_integers {
    ($($type:ty),*) => {$(
        impl Decode for $type {
            fn decode(value: &Value) -> Result<Self> {
                let expected = concat!("a whole number that fits in ", stringify!($type));
                i64::decode(value)?.try_into().map_err(|_| mismatch(expected, value))
            }
        }
    )*};
}
narrow_integers!(i32, u8, u16, u32, u64, usize);

impl Decode for Value {
    fn decode(value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl Decode for serde_json::Value {
    fn decode(value: &Value) -> Result<Self> {
        value.to_json()
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(value: &Value) -> Result<Self> {
        if value.is_null() { Ok(None) } else { T::decode(value).map(Some) }
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(value: &Value) -> Result<Self> {
        T::decode(value).map(Self::new)
    }

    fn recognizes(value: &Value) -> bool {
        T::recognizes(value)
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(value: &Value) -> Result<Self> {
        match value {
            Value::Null => Ok(Self::new()),
            Value::Array(items) => items.iter().map(T::decode).collect(),
            other => Err(mismatch("a list", other)),
        }
    }
}

impl<T: Decode> Decode for BTreeMap<String, T> {
    fn decode(value: &Value) -> Result<Self> {
        match value {
            Value::Null => Ok(Self::new()),
            Value::Object(fields) => fields.iter().map(|(key, field)| Ok((key.clone(), T::decode(field)?))).collect(),
            other => Err(mismatch("a map", other)),
        }
    }
}
