//! The layout of a typed struct, read from its JSON schema.

use std::{
    any::TypeId,
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value as Json;

/// The type of one property.
#[derive(Debug)]
pub(crate) enum Shape {
    Any,
    Asset,
    Bool,
    Number,
    Integer { min: f64, max: f64 },
    String,
    Choice(Vec<String>),
    Array(Box<Shape>),
    Map(Box<Shape>),
    Object(Object),
    Union(Vec<Shape>),
}

#[derive(Debug)]
pub(crate) struct Object {
    pub name: String,
    pub description: String,
    pub fields: Vec<Field>,
    /// It came from an enum, so exactly one field must be set.
    pub exclusive: bool,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: String,
    pub description: String,
    pub shape: Shape,
    pub required: bool,
    pub default: Option<Json>,
    pub secret: bool,
    pub computed: bool,
    pub deprecation: Option<String>,
}

impl Object {
    /// The layout of the struct `T`, worked out once.
    pub fn of<T: JsonSchema + 'static>() -> Arc<Self> {
        Self::cached(TypeId::of::<T>(), || SchemaGenerator::default().into_root_schema_for::<T>())
    }

    fn cached(id: TypeId, generate: fn() -> Schema) -> Arc<Self> {
        static CACHE: Mutex<BTreeMap<TypeId, Arc<Object>>> = Mutex::new(BTreeMap::new());
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        let object = cache.entry(id).or_insert_with(|| {
            let root = generate().to_value();
            Arc::new(Reader { root: &root }.object(&root, text(&root, "title")))
        });
        Arc::clone(object)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

struct Reader<'a> {
    root: &'a Json,
}

impl Reader<'_> {
    fn shape(&self, schema: &Json, name: &str) -> Shape {
        if let Some(pointer) = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#')) {
            let name = pointer.rsplit('/').next().unwrap_or_default();
            return self.root.pointer(pointer).map_or(Shape::Any, |target| self.shape(target, name));
        }
        if let Some(choices) = choices(schema) {
            return Shape::Choice(choices);
        }
        match alternatives(schema).as_slice() {
            [] => {}
            [only] if schema.get("oneOf").is_none() => return self.shape(only, name),
            _ if schema.get("oneOf").is_some() => return Shape::Object(self.object(schema, name)),
            several => return Shape::Union(several.iter().map(|one| self.shape(one, name)).collect()),
        }
        let kind = match &schema["type"] {
            Json::Array(kinds) => kinds.iter().filter_map(Json::as_str).find(|kind| *kind != "null"),
            kind => kind.as_str(),
        };
        match kind {
            Some("boolean") => Shape::Bool,
            Some("number") => Shape::Number,
            Some("integer") => integer(schema),
            Some("string") => Shape::String,
            Some("array") => Shape::Array(Box::new(self.shape(&schema["items"], name))),
            Some("object") if schema["asset"] == true => Shape::Asset,
            Some("object") => match schema.get("additionalProperties").filter(|values| **values != false) {
                Some(values) => Shape::Map(Box::new(self.shape(values, name))),
                None => Shape::Object(self.object(schema, name)),
            },
            _ => Shape::Any,
        }
    }

    fn object(&self, schema: &Json, name: &str) -> Object {
        let mut fields = self.fields(schema);
        let variants = alternatives(schema);
        for variant in &variants {
            let description = text(variant, "description");
            let optional = |field| Field { required: false, description: description.to_owned(), ..field };
            fields.extend(self.fields(variant).into_iter().map(optional));
        }
        let description = text(schema, "description").to_owned();
        Object { name: name.to_owned(), description, fields, exclusive: !variants.is_empty() }
    }

    fn fields(&self, schema: &Json) -> Vec<Field> {
        let properties = schema["properties"].as_object().into_iter().flatten();
        properties
            .map(|(name, property)| Field {
                name: name.clone(),
                description: text(property, "description").to_owned(),
                shape: self.shape(property, name),
                required: schema["required"].as_array().is_some_and(|names| names.iter().any(|one| one == name)),
                default: property.get("default").filter(|default| !default.is_null()).cloned(),
                secret: property["secret"] == true || alternatives(property).iter().any(|one| one["secret"] == true),
                computed: property["computed"] == true,
                deprecation: property["deprecationMessage"].as_str().map(str::to_owned),
            })
            .collect()
    }
}

fn text<'a>(schema: &'a Json, key: &str) -> &'a str {
    schema[key].as_str().unwrap_or_default()
}

/// The members of an `anyOf` or `oneOf`, without the null that `Option` adds.
fn alternatives(schema: &Json) -> Vec<&Json> {
    let members = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
    members.into_iter().flatten().filter(|member| member["type"] != "null").collect()
}

/// The variants of a unit enum. Those with a doc comment are each a `const`, and the rest share an `enum`.
fn choices(schema: &Json) -> Option<Vec<String>> {
    if let Some(only) = schema["const"].as_str() {
        return Some(vec![only.to_owned()]);
    }
    if let Some(values) = schema["enum"].as_array() {
        return Some(values.iter().filter_map(Json::as_str).map(str::to_owned).collect());
    }
    let groups: Option<Vec<_>> = schema["oneOf"].as_array()?.iter().map(choices).collect();
    Some(groups?.concat())
}

fn integer(schema: &Json) -> Shape {
    /// The largest integer that Pulumi's numbers, which are doubles, hold exactly.
    const EXACT: f64 = 9_007_199_254_740_991.0;
    let (min, max) = match text(schema, "format") {
        "int32" => (i32::MIN.into(), i32::MAX.into()),
        "uint32" => (0.0, u32::MAX.into()),
        _ => (-EXACT, EXACT),
    };
    Shape::Integer { min: schema["minimum"].as_f64().unwrap_or(min), max: schema["maximum"].as_f64().unwrap_or(max) }
}
