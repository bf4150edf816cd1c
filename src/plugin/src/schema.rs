//! A package's Pulumi schema, derived from the layout of its structs.

use std::collections::BTreeMap;

use serde_json::{Map as JsonMap, Value as Json, json};

use crate::{
    package::Members,
    shape::{Field, Object, Shape},
};

/// The engine refuses this scheme before any request, so it never asks Pulumi's plugin server for our names.
pub(crate) const DOWNLOAD_URL: &str = "unpublished://pulumi-coder";

pub(crate) fn describe(members: &Members) -> Json {
    let mut writer = Writer { package: members.name, types: BTreeMap::new() };
    let config = (members.config)();
    let variables = writer.properties(&config.fields);
    let mut resources = BTreeMap::new();
    for (token, resource) in &members.resources {
        let (inputs, computed) = resource.shapes();
        let echoed = inputs.fields.iter().filter(|input| computed.field(&input.name).is_none());
        let mut schema = writer.resource(&inputs, echoed.chain(&computed.fields).collect());
        for (name, input) in schema["inputProperties"].as_object_mut().into_iter().flatten() {
            if resource.replace().applies_to(name) {
                input["willReplaceOnChanges"] = true.into();
            }
        }
        resources.insert(token, schema);
    }
    for (token, component) in &members.components {
        let (inputs, outputs) = component.shapes();
        let mut schema = writer.resource(&inputs, outputs.fields.iter().collect());
        schema["isComponent"] = true.into();
        resources.insert(token, schema);
    }
    let mut functions = BTreeMap::new();
    for (token, function) in &members.functions {
        let (arguments, output) = function.shapes();
        let mut schema = json!({ "description": output.description });
        if !arguments.fields.is_empty() {
            schema["inputs"] = writer.object(&arguments.fields, |field| field.required);
        }
        schema["outputs"] = writer.object(&output.fields, is_always_set);
        functions.insert(token, schema);
    }
    json!({
        "name": members.name,
        "version": members.version,
        "description": members.description,
        "license": "Apache-2.0",
        "pluginDownloadURL": DOWNLOAD_URL,
        "config": { "variables": variables },
        "provider": { "description": config.description, "type": "object", "inputProperties": variables },
        "resources": resources,
        "functions": functions,
        "types": writer.types,
    })
}

fn is_always_set(field: &Field) -> bool {
    field.required || field.default.is_some()
}

fn names<'a>(fields: impl IntoIterator<Item = &'a Field>, wanted: fn(&Field) -> bool) -> Vec<&'a str> {
    fields.into_iter().filter(|field| wanted(field)).map(|field| field.name.as_str()).collect()
}

struct Writer {
    package: &'static str,
    types: BTreeMap<String, Json>,
}

impl Writer {
    fn resource(&mut self, inputs: &Object, outputs: Vec<&Field>) -> Json {
        json!({
            "description": inputs.description,
            "type": "object",
            "inputProperties": self.properties(inputs.fields.iter().filter(|field| !field.computed)),
            "requiredInputs": names(&inputs.fields, |field| field.required && !field.computed),
            "properties": self.properties(outputs.iter().copied()),
            "required": names(outputs, is_always_set),
        })
    }

    fn object(&mut self, fields: &[Field], required: fn(&Field) -> bool) -> Json {
        json!({ "type": "object", "properties": self.properties(fields), "required": names(fields, required) })
    }

    fn properties<'a>(&mut self, fields: impl IntoIterator<Item = &'a Field>) -> JsonMap<String, Json> {
        fields.into_iter().map(|field| (field.name.clone(), self.property(field))).collect()
    }

    fn property(&mut self, field: &Field) -> Json {
        let mut property = self.type_of(&field.shape);
        property["description"] = description(field).into();
        if field.secret {
            property["secret"] = true.into();
        }
        if let Some(message) = &field.deprecation {
            property["deprecationMessage"] = message.as_str().into();
        }
        property
    }

    fn type_of(&mut self, shape: &Shape) -> Json {
        match shape {
            Shape::Any => json!({ "$ref": "pulumi.json#/Any" }),
            Shape::Asset => json!({ "$ref": "pulumi.json#/Asset" }),
            Shape::Bool => json!({ "type": "boolean" }),
            Shape::Number => json!({ "type": "number" }),
            Shape::Integer { .. } => json!({ "type": "integer" }),
            // Not an enum type, so that a string from a parameter or a function will do in every language.
            Shape::String | Shape::Choice(_) => json!({ "type": "string" }),
            Shape::Array(element) => json!({ "type": "array", "items": self.type_of(element) }),
            Shape::Map(element) => json!({ "type": "object", "additionalProperties": self.type_of(element) }),
            Shape::Union(shapes) => json!({ "oneOf": shapes.iter().map(|one| self.type_of(one)).collect::<Vec<_>>() }),
            Shape::Object(object) => {
                let token = format!("{}:index:{}", self.package, object.name);
                let mut schema = self.object(&object.fields, |field| field.required);
                schema["description"] = object.description.as_str().into();
                let reference = json!({ "$ref": format!("#/types/{token}") });
                self.types.insert(token, schema);
                reference
            }
        }
    }
}

/// A `default` key would make SDKs fill the value in, and the provider could no longer tell written from absent.
fn description(field: &Field) -> String {
    let mut sentences = vec![field.description.clone()];
    if let Shape::Choice(choices) = &field.shape {
        sentences.push(format!("One of `{}`.", choices.join("`, `")));
    }
    match &field.default {
        Some(Json::String(text)) if !text.is_empty() => sentences.push(format!("Defaults to `{text}`.")),
        Some(default @ (Json::Bool(_) | Json::Number(_))) => sentences.push(format!("Defaults to `{default}`.")),
        _ => {}
    }
    sentences.join(" ").trim().to_owned()
}
