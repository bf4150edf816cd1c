//! The manual's page on every resource, function and nested type.

use heck::ToSnakeCase;

use crate::{
    python,
    schema::{Property, Type, TypeKind},
    surface::{Direction, NOTICE, Surface, Text, attributes, describe},
};

const INTRODUCTION: &str = "\
Names are spelled as in Python and Rust. TypeScript, Pulumi's messages and the state spell them in camelCase.
Inputs in **bold** are required. Except on a component, each input is also an output, and so is `id`.
[Writing a template](templates.md) shows how they fit together.";

/// The page, in Markdown.
pub fn generate(surfaces: &[Surface]) -> String {
    let mut text = Text::default();
    text.line(0, format!("<!-- {NOTICE} -->\n\n# Resources\n\n{INTRODUCTION}\n"));
    text.line(0, "");
    for surface in surfaces {
        let links: Vec<_> = surface.resources().map(|resource| link(surface, surface.class_name(resource))).collect();
        text.line(0, format!("- `{}`: {}", surface.package.name, links.join(", ")));
    }
    for surface in surfaces {
        package(&mut text, surface);
    }
    text.0
}

fn package(text: &mut Text, surface: &Surface) {
    let heading = |text: &mut Text, name: &str, description: &Option<String>| {
        text.line(0, format!("\n### {}.{name}", surface.package.name));
        description.iter().for_each(|description| text.line(0, format!("\n{description}")));
    };
    text.line(0, format!("\n## {}: resources", surface.package.name));
    for resource in surface.resources() {
        heading(text, surface.class_name(resource), &resource.docs.description);
        table(text, surface, "Input", resource.inputs.iter(), Direction::Input);
        let computed = attributes(resource).filter(|output| resource.inputs.iter().all(|i| i.name != output.name));
        table(text, surface, "Output", computed, Direction::Output);
    }
    if !surface.functions.is_empty() {
        text.line(0, format!("\n## {}: functions", surface.package.name));
    }
    for (function, fields) in &surface.functions {
        heading(text, &function.token.name.to_snake_case(), &function.docs.description);
        table(text, surface, "Result", fields.iter(), Direction::Output);
    }
    text.line(0, format!("\n## {}: nested types", surface.package.name));
    for (definition, directions) in surface.types() {
        if let TypeKind::Object(fields) = &definition.kind {
            heading(text, &definition.token.name, &definition.docs.description);
            table(text, surface, "Field", fields.iter(), directions[0]);
        }
    }
}

fn table<'a>(
    text: &mut Text,
    surface: &Surface,
    title: &str,
    properties: impl Iterator<Item = &'a Property>,
    direction: Direction,
) {
    for (index, property) in properties.enumerate() {
        if index == 0 {
            text.line(0, format!("\n| {title} | Type | Description |\n|---|---|---|"));
        }
        let bold = if property.required && direction == Direction::Input { "**" } else { "" };
        let secret = if property.secret { ", secret" } else { "" };
        let description = describe(property, direction).split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, ty) = (python::name(property), ty(surface, &property.ty));
        text.line(0, format!("| {bold}`{name}`{bold} | {ty}{secret} | {} |", description.replace('|', "\\|")));
    }
}

fn link(surface: &Surface, name: &str) -> String {
    format!("[{name}](#{}{})", surface.package.name, name.to_lowercase())
}

fn ty(surface: &Surface, of: &Type) -> String {
    match of {
        Type::Bool => "bool".into(),
        Type::Integer => "integer".into(),
        Type::Number => "number".into(),
        Type::String => "string".into(),
        Type::Array(inner) => format!("list of {}", ty(surface, inner)),
        Type::Map(inner) => format!("map of {}", ty(surface, inner)),
        Type::Union(choices) => choices.iter().map(|choice| ty(surface, choice)).collect::<Vec<_>>().join(" or "),
        Type::Asset => "asset or archive".into(),
        Type::Archive => "archive".into(),
        Type::Named(token) => match &surface.package.types[token].kind {
            TypeKind::Object(_) => link(surface, &surface.package.types[token].token.name),
            TypeKind::Enum { values, .. } => {
                let value = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                values.iter().map(|choice| format!("`{}`", value(&choice.value))).collect::<Vec<_>>().join(", ")
            }
        },
        Type::Any | Type::Json | Type::Resource(_) | Type::External(_) => "any".into(),
    }
}
