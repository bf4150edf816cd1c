//! The generated part of a Node.js SDK: CommonJS classes over `runtime.js`, and their declarations.

use heck::ToUpperCamelCase;
use serde_json::json;

use crate::{
    Files,
    schema::{Property, Resource, Type, TypeKind},
    surface::{Direction, NOTICE, Surface, Text, attributes, describe, secrets, wrap},
};

/// The generated modules of a package.
pub fn generate(surface: &Surface) -> Files {
    Files::from([("generated.js".into(), classes(surface)), ("generated.d.ts".into(), declarations(surface))])
}

fn classes(surface: &Surface) -> String {
    let mut text = Text::default();
    text.line(0, format!("// {NOTICE}\n\"use strict\";\n"));
    text.line(0, "\nconst pulumi = require(\"@pulumi/pulumi\");\nconst runtime = require(\"./runtime.js\");\n");
    text.line(0, format!("\nconst downloadUrl = {};", json!(surface.package.plugin_download_url)));
    for resource in surface.resources() {
        let class = surface.class_name(resource);
        let outputs: Vec<_> = attributes(resource).map(|output| &output.name).collect();
        let secrets = secrets(resource);
        let token =
            if surface.is_provider(resource) { surface.package.name.clone() } else { resource.token.to_string() };
        let remote = if resource.is_component { ", true" } else { "" };
        text.line(0, format!("\nexports.{class} = class {class} extends pulumi.{} {{", surface.base_class(resource)));
        text.line(2, "constructor(name, args, opts) {");
        text.line(4, format!("const outputs = {outputs:?};"));
        text.line(4, format!("const secrets = {secrets:?};"));
        text.line(
            4,
            format!(
                "super({token:?}, name, ...runtime.prepare(args, opts, {{ outputs, secrets, downloadUrl }}){remote});"
            ),
        );
        text.line(2, "}\n};");
    }
    text.0
}

fn declarations(surface: &Surface) -> String {
    let mut text = Text::default();
    text.line(0, format!("// {NOTICE}\n\nimport * as pulumi from \"@pulumi/pulumi\";"));
    for resource in surface.resources() {
        class(surface, &mut text, resource);
    }
    for (function, fields) in &surface.functions {
        text.line(0, "");
        comment(&mut text, 0, function.docs.description.as_deref().unwrap_or_default());
        text.line(0, format!("export interface {}Result {{", function.token.name.to_upper_camel_case()));
        for field in *fields {
            member(&mut text, 2, field, Direction::Output, {
                let ty = output(surface, field);
                format!("readonly {}: {}", field.name, if field.secret { format!("pulumi.Output<{ty}>") } else { ty })
            });
        }
        text.line(0, "}");
    }

    text.line(0, "\n/** The types of nested values. */\nexport declare namespace types {");
    for (definition, directions) in surface.types() {
        let description = definition.docs.description.as_deref().unwrap_or_default();
        match &definition.kind {
            TypeKind::Enum { values, .. } => {
                let values: Vec<_> = values.iter().map(|choice| choice.value.to_string()).collect();
                comment(&mut text, 2, description);
                text.line(2, format!("type {} = {};", definition.token.name, values.join(" | ")));
            }
            TypeKind::Object(fields) => {
                for direction in directions {
                    comment(&mut text, 2, description);
                    let name = surface.type_name(&definition.token.to_string(), direction);
                    text.line(2, format!("interface {name} {{"));
                    fields.iter().for_each(|each| field(surface, &mut text, 4, each, direction));
                    text.line(2, "}");
                }
            }
        }
    }
    text.line(0, "}");
    text.0
}

fn class(surface: &Surface, text: &mut Text, resource: &Resource) {
    let class = surface.class_name(resource);
    let options = match surface.base_class(resource) {
        "ProviderResource" => "Resource",
        other => other,
    };
    let optional = if resource.inputs.iter().any(|input| input.required) { "" } else { "?" };
    text.line(0, "");
    comment(text, 0, resource.docs.description.as_deref().unwrap_or_default());
    text.line(0, format!("export declare class {class} extends pulumi.{} {{", surface.base_class(resource)));
    text.line(2, format!("constructor(name: string, args{optional}: {class}Args, opts?: pulumi.{options}Options);"));
    for each in attributes(resource) {
        let declaration = format!("readonly {}: pulumi.Output<{}>", each.name, output(surface, each));
        member(text, 2, each, Direction::Output, declaration);
    }
    text.line(0, format!("}}\n\n/** The inputs of {{@link {class}}}. */\nexport interface {class}Args {{"));
    resource.inputs.iter().for_each(|input| field(surface, text, 2, input, Direction::Input));
    text.line(0, "}");
}

fn field(surface: &Surface, text: &mut Text, indent: usize, property: &Property, direction: Direction) {
    let mut ty = ty(surface, &property.ty, direction);
    if direction == Direction::Input {
        ty += if property.required { "" } else { " | undefined" };
        ty = if property.plain { ty } else { format!("pulumi.Input<{ty}>") };
    }
    let optional = if property.required { "" } else { "?" };
    member(text, indent, property, direction, format!("{}{optional}: {ty}", property.name));
}

fn member(text: &mut Text, indent: usize, property: &Property, direction: Direction, declaration: String) {
    comment(text, indent, &describe(property, direction).replace("Deprecated: ", "\n\n@deprecated "));
    text.line(indent, declaration + ";");
}

fn output(surface: &Surface, property: &Property) -> String {
    ty(surface, &property.ty, Direction::Output) + if property.required { "" } else { " | undefined" }
}

fn ty(surface: &Surface, of: &Type, direction: Direction) -> String {
    let element = |inner: &Type| match direction {
        Direction::Input => format!("pulumi.Input<{}>", ty(surface, inner, direction)),
        Direction::Output => ty(surface, inner, direction),
    };
    match of {
        Type::Bool => "boolean".into(),
        Type::Integer | Type::Number => "number".into(),
        Type::String => "string".into(),
        Type::Array(inner) if direction == Direction::Input => format!("ReadonlyArray<{}>", element(inner)),
        Type::Array(inner) => format!("Array<{}>", element(inner)),
        Type::Map(inner) => format!("Record<string, {}>", element(inner)),
        Type::Named(token) => format!("types.{}", surface.type_name(token, direction)),
        Type::Union(choices) => choices.iter().map(|each| ty(surface, each, direction)).collect::<Vec<_>>().join(" | "),
        Type::Asset => "pulumi.asset.Asset | pulumi.asset.Archive".into(),
        Type::Archive => "pulumi.asset.Archive".into(),
        Type::Any | Type::Json | Type::Resource(_) | Type::External(_) => "unknown".into(),
    }
}

fn comment(text: &mut Text, indent: usize, description: &str) {
    match &wrap(&description.replace("*/", "*\\/"), 113 - indent)[..] {
        [] => {}
        [only] => text.line(indent, format!("/** {only} */")),
        lines => {
            text.line(indent, "/**");
            lines.iter().for_each(|line| text.line(indent, format!(" * {line}")));
            text.line(indent, " */");
        }
    }
}
