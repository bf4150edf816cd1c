//! What can be given where.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    marker::PhantomData,
};

use crate::{Archive, Asset, Encoded, Entry, Output, Resource, Value};

/// Something that can be sent to the engine.
pub trait Encode {
    /// The value without its type.
    fn encode(&self) -> Encoded;
}

/// Something that can be given where a `T` is wanted: a plain value, an [`Output`] or `Option` of one, a reference to
/// one, or a collection of them. Everything is an `Input<Value>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be given where `{T}` is wanted",
    note = "`list![..]` and `map!{{..}}` mix plain values and outputs; `Output::map` and `Output::cast` convert"
)]
pub trait Input<T>: Encode {}

macro_rules! leaves {
    ($($type:ty: $($wanted:ty),* => |$this:ident| $encoded:expr;)*) => {$(
        impl Encode for $type {
            fn encode(&self) -> Encoded {
                let $this = self;
                $encoded
            }
        }
        impl Input<Value> for $type {}
        $(impl Input<$wanted> for $type {})*
    )*};
}

leaves! {
    bool: bool => |flag| Encoded::Value(Value::Bool(*flag));
    f64: f64 => |number| Encoded::Value(Value::Number(*number));
    i32: i64, f64 => |number| f64::from(*number).encode();
    u16: i64, f64 => |number| f64::from(*number).encode();
    u32: i64, f64 => |number| f64::from(*number).encode();
    i64: i64, f64 => |number| (*number as f64).encode();
    u64: i64, f64 => |number| (*number as f64).encode();
    usize: i64, f64 => |number| (*number as f64).encode();
    str: String => |text| Encoded::Value(Value::String(text.to_owned()));
    String: String => |text| text.as_str().encode();
    Asset: Asset, Entry => |asset| Encoded::Value(Value::Asset(asset.clone()));
    Archive: Archive, Entry => |archive| Encoded::Value(Value::Archive(archive.clone()));
    Entry: Entry => |entry| match entry {
        Entry::Asset(asset) => asset.encode(),
        Entry::Archive(archive) => archive.encode(),
    };
    Resource: Resource => |resource| Encoded::Resource(resource.clone());
    Value: => |value| Encoded::Value(value.clone());
    serde_json::Value: => |json| Encoded::Value(json.clone().into());
    Encoded: => |encoded| encoded.clone();
}

impl<V: Encode + ?Sized> Encode for &V {
    fn encode(&self) -> Encoded {
        V::encode(self)
    }
}

impl<V: Encode> Encode for Box<V> {
    fn encode(&self) -> Encoded {
        V::encode(self)
    }
}

impl<V: Encode> Encode for Option<V> {
    fn encode(&self) -> Encoded {
        self.as_ref().map_or(Encoded::Value(Value::Null), V::encode)
    }
}

#[diagnostic::do_not_recommend]
impl<T, V: Input<T> + ?Sized> Input<T> for &V {}
impl<T, V: Input<T>> Input<T> for Option<V> {}
impl<T, V: Input<T> + 'static> Input<T> for Output<V> {}
impl<T, V: Input<T>> Input<T> for Box<V> {}

macro_rules! lists {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<V: Encode, $($generics)*> Encode for $type {
            fn encode(&self) -> Encoded {
                Encoded::List(self.iter().map(V::encode).collect())
            }
        }
        impl<T, V: Input<T>, $($generics)*> Input<Vec<T>> for $type {}
        impl<V: Input<Value>, $($generics)*> Input<Value> for $type {}
    )*};
}
lists!([] Vec<V>, [] [V], [const N: usize] [V; N]);

macro_rules! maps {
    ($($type:ident),*) => {$(
        impl<K: AsRef<str>, V: Encode> Encode for $type<K, V> {
            fn encode(&self) -> Encoded {
                Encoded::Map(self.iter().map(|(key, value)| (key.as_ref().to_owned(), value.encode())).collect())
            }
        }
        impl<T, K: AsRef<str>, V: Input<T>> Input<BTreeMap<String, T>> for $type<K, V> {}
        impl<K: AsRef<str>, V: Input<Value>> Input<Value> for $type<K, V> {}
    )*};
}
maps!(BTreeMap, HashMap);

/// A list whose items are different kinds of `Input<T>`. [`list!`](crate::list) makes one.
pub struct List<T>(Vec<Encoded>, PhantomData<fn() -> T>);

impl<T> List<T> {
    /// Adds an item.
    pub fn push(&mut self, item: impl Input<T>) {
        self.0.push(item.encode());
    }

    /// The list with one more item.
    #[must_use]
    pub fn and(mut self, item: impl Input<T>) -> Self {
        self.push(item);
        self
    }
}

impl<T> Encode for List<T> {
    fn encode(&self) -> Encoded {
        Encoded::List(self.0.clone())
    }
}

impl<T> Input<Vec<T>> for List<T> {}
impl Input<Value> for List<Value> {}

/// A map whose values are different kinds of `Input<T>`. [`map!`](crate::map) makes one.
pub struct Map<T>(BTreeMap<String, Encoded>, PhantomData<fn() -> T>);

impl<T> Map<T> {
    /// Adds or replaces an entry.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Input<T>) {
        self.0.insert(key.into(), value.encode());
    }

    /// The map with one more entry.
    #[must_use]
    pub fn and(mut self, key: impl Into<String>, value: impl Input<T>) -> Self {
        self.insert(key, value);
        self
    }

    pub(crate) fn into_entries(self) -> BTreeMap<String, Encoded> {
        self.0
    }
}

impl<T> Encode for Map<T> {
    fn encode(&self) -> Encoded {
        Encoded::Map(self.0.clone())
    }
}

impl<T> Input<BTreeMap<String, T>> for Map<T> {}
impl Input<Value> for Map<Value> {}

// Deriving these would demand them of `T`, of which there is no value.
macro_rules! collections {
    ($($type:ident),*) => {$(
        impl<T> Default for $type<T> {
            fn default() -> Self {
                Self(Default::default(), PhantomData)
            }
        }

        impl<T> Clone for $type<T> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        impl<T> fmt::Debug for $type<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
collections!(List, Map);
