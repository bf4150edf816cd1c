//! Properties to a typed struct and back, finding every fault in one pass.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};

use crate::{
    Error, Map, Marks, Result, Value,
    asset::{ASSET, is_asset},
    check::show,
    marks::join,
    shape::{Object, Shape},
    value::number_to_json,
    wire::SIGNATURE,
};

/// A struct that can be a resource's inputs or outputs, a function's arguments or result, or a provider's config.
pub trait Typed: Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static> Typed for T {}

/// No properties.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Nothing {}

/// Properties as a struct.
pub struct Decoded<T> {
    /// The struct. A property that is unknown or faulty holds a placeholder.
    pub value: T,
    /// Which properties are unknown or secret. Faulty ones count as unknown, so that no rule trips over them again.
    pub marks: Marks,
    /// One sentence for each property that is missing, unexpected or of the wrong type.
    pub faults: Vec<String>,
    /// The properties with their defaults applied, their secrets and unknowns kept, and unexpected ones left out.
    pub normalized: Map,
}

/// Decodes `properties`. As in Terraform, a number or boolean will do for a string, and its text for either.
///
/// Faults are gathered rather than returned: this fails only if a hand-written `Deserialize` does.
pub fn decode<T: Typed>(properties: &Map) -> Result<Decoded<T>> {
    let walked = walk(&Object::of::<T>(), properties);
    let value = serde_path_to_error::deserialize(walked.value).map_err(|error| {
        let path = error.path().to_string();
        // serde's messages quote the value.
        let cause = if walked.marks.is_secret(&path) { "is not valid".to_owned() } else { error.inner().to_string() };
        Error::new(format!("{path}: {cause}"))
    })?;
    Ok(Decoded { value, marks: walked.marks, faults: walked.faults, normalized: walked.normalized })
}

/// Decodes a provider's config, in which the engine writes lists and objects as JSON text and adds keys of its own.
pub fn decode_config<T: Typed>(config: &Map) -> Result<Decoded<T>> {
    let object = Object::of::<T>();
    let mut config = own_config(config);
    for (key, value) in &mut config {
        let structured = |shape: &Shape| matches!(shape, Shape::Array(_) | Shape::Map(_) | Shape::Object(_));
        if object.field(key).is_some_and(|field| structured(&field.shape))
            && let Some(parsed) = value.as_str().and_then(|text| serde_json::from_str::<Json>(text).ok())
        {
            *value = Value::from(parsed).secret_if(value.contains_secret());
        }
    }
    decode(&config)
}

/// `config` without the keys by which the engine finds the plugin.
pub(crate) fn own_config(config: &Map) -> Map {
    let engines = |key: &str| key.starts_with("__") || key == "version" || key == "pluginDownloadURL";
    config.iter().filter(|(key, _)| !engines(key)).map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The properties of `value`, without its nulls. Fields of type [`Secret`](crate::Secret) become secrets.
pub(crate) fn encode<T: Typed>(value: &T) -> Result<Map> {
    Ok(match serde_json::to_value(value)?.into() {
        Value::Object(properties) => walk(&Object::of::<T>(), &properties).normalized,
        _ => Map::new(),
    })
}

fn walk(object: &Object, properties: &Map) -> Decoded<Json> {
    let mut walker = Walker::default();
    let (normalized, value) = walker.object(object, properties, "");
    Decoded { value, marks: walker.marks, faults: walker.faults, normalized }
}

#[derive(Default)]
struct Walker {
    marks: Marks,
    faults: Vec<String>,
}

impl Walker {
    /// The normalized value, and the plain JSON that the struct is decoded from.
    fn value(&mut self, shape: &Shape, value: &Value, path: &str) -> (Value, Json) {
        match (shape, value) {
            (_, Value::Secret(inner)) => {
                self.marks.secret.push(path.to_owned());
                let (inner, plain) = self.value(shape, inner, path);
                (Value::secret(inner), plain)
            }
            (_, Value::Unknown) => {
                self.marks.unknown.push(path.to_owned());
                (Value::Unknown, placeholder(shape))
            }
            (Shape::Array(element), Value::Array(items)) => self.array(element, items, path),
            (Shape::Any, Value::Array(items)) => self.array(shape, items, path),
            (Shape::Map(element), Value::Object(map)) => self.map(element, map, path),
            (Shape::Any, Value::Object(map)) => self.map(shape, map, path),
            (Shape::Asset, Value::Object(map)) if is_asset(value) => self.map(&Shape::Any, map, path),
            (Shape::Object(object), Value::Object(map)) => {
                let (map, plain) = self.object(object, map, path);
                (Value::Object(map), plain)
            }
            (Shape::Union(shapes), _) if let Some(shape) = shapes.iter().find(|shape| is_kind(shape, value)) => {
                self.value(shape, value, path)
            }
            _ => match scalar(shape, value) {
                Some(scalar) => {
                    let plain = scalar.to_exposed_json();
                    (scalar, plain)
                }
                None => {
                    let secret = self.marks.is_secret(path) || value.contains_secret();
                    self.fault(path, format!("is {}; use {}", show(&value.to_exposed_json(), secret), wanted(shape)));
                    (value.clone(), placeholder(shape))
                }
            },
        }
    }

    fn array(&mut self, element: &Shape, items: &[Value], path: &str) -> (Value, Json) {
        let walked = items.iter().enumerate().map(|(at, item)| self.value(element, item, &format!("{path}[{at}]")));
        let (items, plain) = walked.unzip();
        (Value::Array(items), Json::Array(plain))
    }

    fn map(&mut self, element: &Shape, map: &Map, path: &str) -> (Value, Json) {
        let (mut normalized, mut plain) = (Map::new(), serde_json::Map::new());
        for (key, item) in map.iter().filter(|(_, item)| !item.is_null()) {
            let (item, json) = self.value(element, item, &join(path, key));
            normalized.insert(key.clone(), item);
            plain.insert(key.clone(), json);
        }
        (Value::Object(normalized), Json::Object(plain))
    }

    fn object(&mut self, object: &Object, map: &Map, path: &str) -> (Map, Json) {
        let (mut normalized, mut plain) = (Map::new(), serde_json::Map::new());
        for field in &object.fields {
            let path = join(path, &field.name);
            let (value, json) = match (map.get(&field.name).filter(|value| !value.is_null()), &field.default) {
                (Some(value), default) => {
                    if field.secret {
                        self.marks.secret.push(path.clone());
                    }
                    let (value, json) = self.value(&field.shape, value, &path);
                    let default = default.as_ref().filter(|_| self.marks.is_placeholder(&path));
                    self.marks.written.insert(path);
                    (value, default.cloned().unwrap_or(json))
                }
                (None, Some(default)) => Self::default().value(&field.shape, &default.clone().into(), &path),
                (None, None) => {
                    if field.required {
                        self.fault(&path, format!("is missing; give {}", wanted(&field.shape)));
                        plain.insert(field.name.clone(), placeholder(&field.shape));
                    }
                    continue;
                }
            };
            normalized.insert(field.name.clone(), value.secret_if(field.secret));
            plain.insert(field.name.clone(), json);
        }
        for (key, _) in map.iter().filter(|(key, value)| object.field(key).is_none() && !value.is_null()) {
            if !key.starts_with("__") {
                self.faults.push(format!("{} is not a property; use {}", join(path, key), field_names(object, key)));
            }
        }
        if object.exclusive && plain.len() != 1 {
            if !self.marks.unknown.iter().any(|unknown| plain.keys().any(|key| *unknown == join(path, key))) {
                self.faults.push(format!("{path} has {} properties; give {}", plain.len(), field_names(object, "")));
            }
            self.marks.unknown.push(path.to_owned());
            return (normalized, object_placeholder(object));
        }
        (normalized, Json::Object(plain))
    }

    fn fault(&mut self, path: &str, what: String) {
        self.faults.push(format!("{path} {what}"));
        self.marks.unknown.push(path.to_owned());
    }
}

/// The field that `key` was probably meant to be (`agent_id` for `agentId`, `option` for `options`), or else all.
fn field_names(object: &Object, key: &str) -> String {
    let loose = |name: &str| name.replace('_', "").trim_end_matches('s').to_lowercase();
    let names = || object.fields.iter().filter(|field| !field.computed).map(|field| field.name.as_str());
    match names().find(|name| loose(name) == loose(key)) {
        Some(name) => name.to_owned(),
        None if object.fields.is_empty() => "no properties".to_owned(),
        None => format!("one of {}", names().collect::<Vec<_>>().join(", ")),
    }
}

fn is_kind(shape: &Shape, value: &Value) -> bool {
    matches!(
        (shape, value),
        (Shape::Bool, Value::Bool(_))
            | (Shape::Number | Shape::Integer { .. }, Value::Number(_))
            | (Shape::String | Shape::Choice(_), Value::String(_))
            | (Shape::Array(_), Value::Array(_))
            | (Shape::Map(_) | Shape::Object(_) | Shape::Asset, Value::Object(_))
    )
}

fn scalar(shape: &Shape, value: &Value) -> Option<Value> {
    let number = || value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number: &f64| number.is_finite());
    match (shape, value) {
        (Shape::Any, _) | (Shape::String, Value::String(_)) | (Shape::Bool, Value::Bool(_)) => Some(value.clone()),
        (Shape::String, Value::Bool(flag)) => Some(flag.to_string().into()),
        (Shape::String, Value::Number(_)) => number().map(|number| number_to_json(number).to_string().into()),
        (Shape::Bool, Value::String(text)) => text.parse().ok().map(Value::Bool),
        (Shape::Choice(choices), Value::String(text)) => choices.contains(text).then(|| value.clone()),
        (Shape::Number, _) => number().map(Value::Number),
        (Shape::Integer { min, max }, _) => {
            number().filter(|number| number.fract() == 0.0 && (*min..=*max).contains(number)).map(Value::Number)
        }
        _ => None,
    }
}

fn wanted(shape: &Shape) -> String {
    match shape {
        Shape::Any => "a value".to_owned(),
        Shape::Asset => "an asset or an archive".to_owned(),
        Shape::Bool => "true or false".to_owned(),
        Shape::Number => "a number".to_owned(),
        Shape::Integer { max, min } if *max > u32::MAX.into() && *min < 0.0 => "a whole number".to_owned(),
        Shape::Integer { min, max } => format!("a whole number from {min} to {max}"),
        Shape::String => "a string".to_owned(),
        Shape::Choice(choices) => format!("one of {}", choices.join(", ")),
        Shape::Array(_) => "a list".to_owned(),
        Shape::Map(_) => "a map".to_owned(),
        Shape::Object(_) => "an object".to_owned(),
        Shape::Union(shapes) => shapes.iter().map(wanted).collect::<Vec<_>>().join(", or "),
    }
}

fn placeholder(shape: &Shape) -> Json {
    match shape {
        Shape::Any => Json::Null,
        Shape::Asset => json!({ SIGNATURE: ASSET }),
        Shape::Bool => false.into(),
        Shape::Number => 0.into(),
        Shape::Integer { min, max } => number_to_json(0.0_f64.clamp(*min, *max)),
        Shape::String => "".into(),
        Shape::Choice(choices) => choices.first().cloned().into(),
        Shape::Array(_) => json!([]),
        Shape::Map(_) => json!({}),
        Shape::Object(object) => object_placeholder(object),
        Shape::Union(shapes) => shapes.first().map_or(Json::Null, placeholder),
    }
}

fn object_placeholder(object: &Object) -> Json {
    let needed = object.fields.iter().enumerate().filter(|(at, field)| field.required || object.exclusive && *at == 0);
    Json::Object(needed.map(|(_, field)| (field.name.clone(), placeholder(&field.shape))).collect())
}
