//! Values as protobuf's `Struct`, with the marked objects by which Pulumi carries secrets, assets and resources.
//!
//! Each level is decoded by itself, because prost stops at about 30 levels of `Struct` and real state goes deeper.

use std::collections::BTreeMap;

use bytes::Bytes;
use prost::{Message, Oneof};

use super::UNKNOWN;
use crate::{Archive, Asset, Context, Decode, Entry, Error, Object, Reference, Resource, Result, Value};

const MARK: &str = "4dabf18193072939515e22adb298388d";
const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";
const ASSET: &str = "c44067f5952c0a294b673a41bacd8c17";
const ARCHIVE: &str = "0def7320c3a5731c473e5ecbe6d01bc7";
const RESOURCE: &str = "5cf8f73096256a8f31e491e813e4eb8e";
const OUTPUT: &str = "d0e6a833031e9bbcd3f4e8bde6ca49a4";
/// An unknown text, boolean, number, list, object, asset and archive.
const UNKNOWNS: [&str; 7] = [
    UNKNOWN,
    "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
    "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
    "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
    "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
    "030794c1-ac77-496b-92df-f27374a8bd58",
    "e48ece36-62e2-4504-bad9-02848725956a",
];
/// The most levels that a value may have. Without a limit, a provider's answer could overflow the stack.
const DEEPEST: usize = 512;

#[derive(Message)]
struct Fields {
    #[prost(btree_map = "string, message", tag = "1")]
    fields: BTreeMap<String, Item>,
}

#[derive(Message)]
struct Items {
    #[prost(message, repeated, tag = "1")]
    items: Vec<Item>,
}

#[derive(PartialEq, Message)]
struct Item {
    #[prost(oneof = "Kind", tags = "1, 2, 3, 4, 5, 6")]
    kind: Option<Kind>,
}

#[derive(PartialEq, Oneof)]
enum Kind {
    #[prost(int32, tag = "1")]
    Null(i32),
    #[prost(double, tag = "2")]
    Number(f64),
    #[prost(string, tag = "3")]
    String(String),
    #[prost(bool, tag = "4")]
    Bool(bool),
    #[prost(bytes = "bytes", tag = "5")]
    Struct(Bytes),
    #[prost(bytes = "bytes", tag = "6")]
    List(Bytes),
}

/// A `google.protobuf.Struct`.
pub fn encode(object: &Object) -> Bytes {
    Fields { fields: object.iter().map(|(key, value)| (key.clone(), item(value))).collect() }.encode_to_vec().into()
}

/// A `google.protobuf.Value`.
pub fn encode_value(value: &Value) -> Bytes {
    item(value).encode_to_vec().into()
}

fn item(value: &Value) -> Item {
    let kind = match value {
        Value::Null => Kind::Null(0),
        Value::Bool(flag) => Kind::Bool(*flag),
        Value::Number(number) => Kind::Number(*number),
        Value::String(text) => Kind::String(text.clone()),
        Value::Unknown => Kind::String(UNKNOWN.to_owned()),
        Value::Array(items) => Kind::List(Items { items: items.iter().map(item).collect() }.encode_to_vec().into()),
        Value::Object(object) => Kind::Struct(encode(object)),
        Value::Secret(inner) => marked(SECRET, vec![("value", (**inner).clone())]),
        Value::Asset(Asset::File(path)) => marked(ASSET, vec![("path", path.as_str().into())]),
        Value::Asset(Asset::Text(text)) => marked(ASSET, vec![("text", text.as_str().into())]),
        Value::Asset(Asset::Remote(url)) => marked(ASSET, vec![("uri", url.as_str().into())]),
        Value::Archive(Archive::File(path)) => marked(ARCHIVE, vec![("path", path.as_str().into())]),
        Value::Archive(Archive::Remote(url)) => marked(ARCHIVE, vec![("uri", url.as_str().into())]),
        Value::Archive(Archive::Entries(entries)) => {
            marked(ARCHIVE, vec![("assets", crate::Encode::encode(entries).plain())])
        }
        Value::Resource(reference) => {
            let id = Some(("id", reference.id.clone())).filter(|(_, id)| !id.is_null());
            marked(RESOURCE, [("urn", reference.urn.as_str().into())].into_iter().chain(id).collect())
        }
    };
    Item { kind: Some(kind) }
}

fn marked(mark: &str, fields: Vec<(&str, Value)>) -> Kind {
    let fields = fields.into_iter().chain([(MARK, mark.into())]);
    Kind::Struct(encode(&fields.map(|(key, value)| (key.to_owned(), value)).collect()))
}

/// Reads a `google.protobuf.Struct`. With a context, the outputs of resources in it can be fetched.
pub fn decode(bytes: Option<Bytes>, ctx: Option<&Context>) -> Result<Object> {
    object(bytes.unwrap_or_default(), ctx, DEEPEST)
}

fn object(bytes: Bytes, ctx: Option<&Context>, levels: usize) -> Result<Object> {
    let mut object = Object::new();
    for (key, item) in Fields::decode(bytes)?.fields {
        object.insert(key, value(item, ctx, levels)?);
    }
    Ok(object)
}

fn value(item: Item, ctx: Option<&Context>, levels: usize) -> Result<Value> {
    let too_deep = || Error::new(format_args!("a value is nested more than {DEEPEST} levels deep"));
    let levels = levels.checked_sub(1).ok_or_else(too_deep)?;
    Ok(match item.kind {
        None | Some(Kind::Null(_)) => Value::Null,
        Some(Kind::Bool(flag)) => Value::Bool(flag),
        Some(Kind::Number(number)) => Value::Number(number),
        Some(Kind::String(text)) if UNKNOWNS.contains(&text.as_str()) => Value::Unknown,
        Some(Kind::String(text)) => Value::String(text),
        Some(Kind::List(bytes)) => {
            let items = Items::decode(bytes)?.items.into_iter();
            Value::Array(items.map(|item| value(item, ctx, levels)).collect::<Result<_>>()?)
        }
        Some(Kind::Struct(bytes)) => unmark(object(bytes, ctx, levels)?, ctx)?,
    })
}

fn unmark(mut object: Object, ctx: Option<&Context>) -> Result<Value> {
    let Some(Value::String(mark)) = object.remove(MARK) else { return Ok(Value::Object(object)) };
    let text = |key: &str| object.get(key).and_then(Value::as_str).filter(|text| !text.is_empty()).map(str::to_owned);
    let (path, url) = (text("path"), text("uri"));
    Ok(match mark.as_str() {
        SECRET => object.remove("value").unwrap_or_default().secret(),
        OUTPUT => {
            let value = object.remove("value").unwrap_or(Value::Unknown);
            if object.get("secret") == Some(&Value::Bool(true)) { value.secret() } else { value }
        }
        ASSET => {
            let source = path.map(Asset::File).or(url.map(Asset::Remote));
            Value::Asset(source.unwrap_or_else(|| Asset::Text(text("text").unwrap_or_default())))
        }
        ARCHIVE => Value::Archive(match path.map(Archive::File).or(url.map(Archive::Remote)) {
            Some(archive) => archive,
            None => Archive::Entries(BTreeMap::<String, Entry>::decode(&object.remove("assets").unwrap_or_default())?),
        }),
        RESOURCE => {
            let urn = text("urn").unwrap_or_default();
            let id = object.remove("id").map_or(Value::Null, |id| if id == "" { Value::Unknown } else { id });
            let handle = ctx.map(|ctx| Resource::referenced(ctx, &urn, &id));
            Value::Resource(Box::new(Reference { urn, id, handle }))
        }
        _ => return Err(Error::new(format_args!("the engine sent a kind of value that this SDK lacks ({mark})"))),
    })
}
