//! What generated crates and this crate's macros are built on. Programs have no use for it.

use std::fmt;

use crate::{Decode, Encode, Output, Result, Value, node::Node, node::Payload};
pub use crate::{
    decode::mismatch,
    package::{Package, Parameterization},
    properties::Properties,
    register::ResourceType,
    resource::Kind,
};

/// In a builder's type: a required input that has not been given.
#[derive(Clone, Copy, Debug)]
pub struct Missing;

/// In a builder's type: a required input that has been given.
#[derive(Clone, Copy, Debug)]
pub struct Given;

/// Lets `format!` take plain values. An output has an inherent method of the same name, which wins.
pub trait PlainArgument: ToOwned<Owned: Clone + Send + Sync + 'static> {
    #[allow(clippy::type_complexity)]
    fn format_argument(&self) -> (Node, fn(&Payload) -> Result<Self::Owned>) {
        Output::known(self.to_owned()).format_argument()
    }
}

impl<T: ToOwned<Owned: Clone + Send + Sync + 'static> + ?Sized> PlainArgument for T {}

/// A default from the first of these environment variables that is set to a `T`, else `fallback`.
pub fn environment<T: Decode + Encode>(names: &[&str], fallback: &dyn Encode) -> crate::Encoded {
    let parse = |text: String| {
        let json = || serde_json::from_str::<serde_json::Value>(&text).ok();
        T::decode(&text.as_str().into()).ok().or_else(|| T::decode(&json()?.into()).ok())
    };
    let found = names.iter().find_map(|name| parse(std::env::var(name).ok().filter(|text| !text.is_empty())?));
    found.map_or_else(|| fallback.encode(), |value| value.encode())
}

/// Reads one property of an object.
pub fn property<T: Decode>(object: &Value, key: &str) -> Result<T> {
    T::decode(&object[key]).map_err(|error| error.context(key))
}

/// Refuses what is neither an object nor absent.
pub fn expect_object(value: &Value) -> Result<()> {
    if matches!(value, Value::Object(_) | Value::Null) { Ok(()) } else { Err(mismatch("an object", value)) }
}

/// Whether `value` is an object with all of these properties.
pub fn has_properties(value: &Value, keys: &[&str]) -> bool {
    value.as_object().is_some() && keys.iter().all(|&key| !value[key].is_null())
}

/// Whether `value` is how `expected` is sent.
pub fn is(value: &Value, expected: &dyn Encode) -> bool {
    *value == expected.encode().plain()
}

/// Shows an object as it would be sent, which hides the properties that the schema calls secret.
pub fn debug(name: &str, object: &dyn Encode, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "{name} {:?}", object.encode())
}

/// Implements the traits of an object type: `Type [required keys] { field: set "key", }`.
#[doc(hidden)]
#[macro_export]
macro_rules! object_type {
    ($type:ident [$($required:literal),*] { $($field:ident: $set:ident $key:literal,)* }) => {
        impl $crate::Encode for $type {
            fn encode(&self) -> $crate::Encoded {
                $crate::Encoded::Properties($crate::generated::Properties::default()$(.$set($key, &self.$field))*)
            }
        }

        impl $crate::Decode for $type {
            fn decode(value: &$crate::Value) -> $crate::Result<Self> {
                $crate::generated::expect_object(value)?;
                ::std::result::Result::Ok(Self { $($field: $crate::generated::property(value, $key)?,)* })
            }

            fn recognizes(value: &$crate::Value) -> bool {
                $crate::generated::has_properties(value, &[$($required),*]) && Self::decode(value).is_ok()
            }
        }

        impl ::std::fmt::Debug for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::generated::debug(stringify!($type), self, f)
            }
        }

        impl $crate::Input<$type> for $type {}
        impl $crate::Input<$crate::Value> for $type {}
    };
}

/// Implements the traits of an enum: `Type { Variant = value, }`.
#[doc(hidden)]
#[macro_export]
macro_rules! enum_type {
    ($type:ident { $($variant:ident = $value:literal,)* }) => {
        impl $crate::Encode for $type {
            fn encode(&self) -> $crate::Encoded {
                match *self { $(Self::$variant => $crate::Encode::encode(&$value),)* }
            }
        }

        impl $crate::Decode for $type {
            fn decode(value: &$crate::Value) -> $crate::Result<Self> {
                let found = [$(Self::$variant),*].into_iter().find(|variant: &Self| $crate::generated::is(value, variant));
                found.ok_or_else(|| $crate::generated::mismatch(concat!("one of the values of ", stringify!($type)), value))
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match *self { $(Self::$variant => ::std::fmt::Display::fmt(&$value, f),)* }
            }
        }

        impl $crate::Input<$type> for $type {}
        impl $crate::Input<$crate::Value> for $type {}
    };
}

/// Implements the traits of a union: `Type { Variant(Member) "key" = "tag", }`. The tags are optional.
#[doc(hidden)]
#[macro_export]
macro_rules! union_type {
    ($type:ident { $($variant:ident($member:ty) $($key:literal = $tag:literal)?,)* }) => {
        impl $crate::Encode for $type {
            fn encode(&self) -> $crate::Encoded {
                match self {
                    $(Self::$variant(member) => $crate::Encode::encode(member),)*
                    Self::Other(value) => $crate::Encode::encode(value),
                }
            }
        }

        impl $crate::Decode for $type {
            fn decode(value: &$crate::Value) -> $crate::Result<Self> {
                $(if $(value[$key] == $tag &&)? <$member as $crate::Decode>::recognizes(value) {
                    return $crate::Decode::decode(value).map(Self::$variant);
                })*
                ::std::result::Result::Ok(Self::Other(value.clone()))
            }
        }

        impl $crate::Input<$type> for $type {}
        impl $crate::Input<$crate::Value> for $type {}
    };
}

/// Implements the traits of a resource type.
#[doc(hidden)]
#[macro_export]
macro_rules! resource_type {
    ($type:ident) => {
        impl ::std::ops::Deref for $type {
            type Target = $crate::Resource;

            fn deref(&self) -> &$crate::Resource {
                &self.0
            }
        }

        impl $crate::Encode for $type {
            fn encode(&self) -> $crate::Encoded {
                $crate::Encode::encode(&self.0)
            }
        }

        impl $crate::Decode for $type {
            fn decode(value: &$crate::Value) -> $crate::Result<Self> {
                $crate::Decode::decode(value).map(Self)
            }
        }

        impl $crate::Input<$type> for $type {}
        impl $crate::Input<$crate::Resource> for $type {}
        impl $crate::Input<$crate::Value> for $type {}
    };
}
