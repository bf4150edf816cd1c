//! The generated part of a Python SDK: typed classes over the tables that `pulumi_coder._runtime` reads.

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde_json::Value;

use crate::{
    Files,
    schema::{Property, Resource, Type, TypeKind},
    surface::{Direction, NOTICE, Surface, Text, attributes, describe, secrets, wrap},
};

const KEYWORDS: [&str; 32] = [
    "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except",
    "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise",
    "return", "try", "while", "with", "yield",
];

/// The generated modules of a package. Classes named in `extended` are left for the written layer to export.
pub fn generate(surface: &Surface, extended: &[&str]) -> Files {
    Files::from([
        ("_generated.py".into(), Module { surface, types: "types." }.resources(extended)),
        ("types.py".into(), Module { surface, types: "" }.types()),
    ])
}

/// A property's name in Python.
pub(crate) fn name(property: &Property) -> String {
    let name = property.name.to_snake_case();
    if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name }
}

struct Module<'a> {
    surface: &'a Surface<'a>,
    /// How this module refers to named types.
    types: &'static str,
}

impl Module<'_> {
    fn resources(&self, extended: &[&str]) -> String {
        let Surface { package, functions, .. } = self.surface;
        let mut exported: Vec<_> = self.surface.resources().map(|r| self.surface.class_name(r).to_owned()).collect();
        exported.retain(|class| !extended.contains(&class.as_str()));
        let mut body = Text::default();
        self.package_table(&mut body);
        for resource in self.surface.resources() {
            self.class(&mut body, resource);
        }
        for (function, fields) in functions {
            let class = format!("{}Result", function.token.name.to_upper_camel_case());
            body.line(0, format!("\n\nclass {class}(NamedTuple):"));
            docstring(&mut body, 4, function.docs.description.as_deref().unwrap_or(&class));
            body.line(0, "");
            for field in *fields {
                let ty = self.output(field);
                body.line(4, format!("{}: {}", name(field), if field.secret { format!("Output[{ty}]") } else { ty }));
                docstring(&mut body, 4, &describe(field, Direction::Output));
            }
            exported.push(class);
        }
        exported.sort();

        let mut text = header(&format!("The resources of the {} provider.", package.name), &body.0);
        text.line(0, "__all__ = [");
        exported.iter().for_each(|class| text.line(4, format!("{class:?},")));
        text.line(0, "]\n");
        text.0 + "\n" + &body.0
    }

    fn package_table(&self, text: &mut Text) {
        let url = self.surface.package.plugin_download_url.as_ref().map_or("None".into(), |url| format!("{url:?}"));
        text.line(0, "_PACKAGE = _runtime.Package(");
        text.line(4, format!("download_url={url},"));
        text.line(4, "objects={");
        for (definition, _) in self.surface.types() {
            if let TypeKind::Object(fields) = &definition.kind {
                self.fields(text, 8, &format!("{:?}: ", definition.token.name), fields.iter());
            }
        }
        text.line(4, "},\n)");
    }

    fn fields<'p>(&self, text: &mut Text, indent: usize, lead: &str, fields: impl Iterator<Item = &'p Property>) {
        text.line(indent, format!("{lead}{{"));
        for field in fields {
            text.line(indent + 4, format!("{:?}: ({:?}, {:?}),", name(field), field.name, self.shape(&field.ty)));
        }
        text.line(indent, "},");
    }

    /// See `Fields` in `_runtime.py`.
    fn shape(&self, ty: &Type) -> String {
        let around = |sign: &str, inner: String| if inner.is_empty() { inner } else { format!("{sign}{inner}") };
        match ty {
            Type::Integer => "int".into(),
            Type::Array(inner) => around("[", self.shape(inner)),
            Type::Map(inner) => around("{", self.shape(inner)),
            Type::Union(choices) => {
                choices.iter().map(|choice| self.shape(choice)).max_by_key(String::len).unwrap_or_default()
            }
            Type::Named(token) => match &self.surface.package.types[token] {
                definition if matches!(definition.kind, TypeKind::Object(_)) => definition.token.name.clone(),
                _ => String::new(),
            },
            _ => String::new(),
        }
    }

    fn class(&self, text: &mut Text, resource: &Resource) {
        let class = self.surface.class_name(resource);
        let base = self.surface.base_class(resource);
        text.line(0, format!("\n\nclass {class}(_runtime.Resource, pulumi.{base}):"));
        let unexplained = format!("Settings for the {} resources that name it.", self.surface.package.name);
        docstring(text, 4, resource.docs.description.as_deref().unwrap_or(&unexplained));
        if attributes(resource).next().is_some() {
            // Pulumi evaluates a class's annotations for every instance, which is slow.
            text.line(0, "\n    if TYPE_CHECKING:");
            for output in attributes(resource) {
                text.line(8, format!("{}: Output[{}]", name(output), self.output(output)));
                docstring(text, 8, &describe(output, Direction::Output));
            }
        }

        text.line(0, "\n    _table = _runtime.Table(");
        text.line(8, "_PACKAGE,");
        text.line(8, format!("{:?},", resource.token.to_string()));
        self.fields(text, 8, "inputs=", resource.inputs.iter());
        self.fields(text, 8, "outputs=", attributes(resource));
        let secrets = secrets(resource);
        text.line(8, format!("secrets={secrets:?},"));
        text.line(4, ")");

        text.line(0, "\n    def __init__(");
        for fixed in ["self,", "resource_name: str,", "opts: pulumi.ResourceOptions | None = None,"] {
            text.line(8, fixed);
        }
        if !resource.inputs.is_empty() {
            text.line(8, "*,");
        }
        let mut documentation =
            vec![":param resource_name: The logical name, unique among resources of this type.".into()];
        for input in &resource.inputs {
            let default = if input.required { "" } else { " = None" };
            text.line(8, format!("{}: {}{default},", name(input), self.input(input)));
            let sentence = format!(":param {}: {}", name(input), describe(input, Direction::Input));
            documentation.push(wrap(&sentence.replace('\n', " "), 104).join("\n    "));
        }
        text.line(4, ") -> None:");
        text.line(8, "\"\"\"");
        escape(&documentation.join("\n")).lines().for_each(|line| text.line(8, line));
        text.line(8, "\"\"\"");
        text.line(8, "self._register(resource_name, opts, locals())");
    }

    fn types(&self) -> String {
        let mut body = Text::default();
        for (definition, directions) in self.surface.types() {
            let description = definition.docs.description.as_deref().unwrap_or_default();
            match &definition.kind {
                TypeKind::Enum { values, .. } => {
                    let values: Vec<_> = values.iter().map(|choice| literal(&choice.value)).collect();
                    body.line(0, format!("\n\n{} = Literal[{}]", definition.token.name, values.join(", ")));
                    docstring(&mut body, 0, description);
                }
                TypeKind::Object(fields) => {
                    for direction in directions {
                        let class = self.surface.type_name(&definition.token.to_string(), direction);
                        self.typed_dict(&mut body, &class, description, fields, direction);
                    }
                }
            }
        }
        let title = format!("The types of the {} provider's nested values.", self.surface.package.name);
        header(&title, &body.0).0.trim_end().to_owned() + "\n" + &body.0
    }

    /// Python 3.9 has no `NotRequired`, so required keys go in a base class.
    fn typed_dict(&self, text: &mut Text, class: &str, description: &str, fields: &[Property], direction: Direction) {
        let members = |text: &mut Text, required: bool| {
            for field in fields.iter().filter(|field| field.required == required) {
                let ty = if direction == Direction::Input { self.input(field) } else { self.ty(&field.ty, direction) };
                text.line(4, format!("{}: {ty}", name(field)));
                docstring(text, 4, &describe(field, direction));
            }
        };
        let all_required = fields.iter().all(|field| field.required);
        let mut base = "TypedDict".to_owned();
        if !all_required && fields.iter().any(|field| field.required) {
            base = format!("_{class}");
            text.line(0, format!("\n\nclass {base}(TypedDict):"));
            members(text, true);
        }
        text.line(0, format!("\n\nclass {class}({base}{}):", if all_required { "" } else { ", total=False" }));
        docstring(text, 4, if description.is_empty() { class } else { description });
        text.line(0, "");
        members(text, all_required);
    }

    fn input(&self, property: &Property) -> String {
        let ty = self.ty(&property.ty, Direction::Input);
        let ty = if property.plain { ty } else { format!("Input[{ty}]") };
        if property.required { ty } else { ty + " | None" }
    }

    fn output(&self, property: &Property) -> String {
        self.ty(&property.ty, Direction::Output) + if property.required { "" } else { " | None" }
    }

    fn ty(&self, ty: &Type, direction: Direction) -> String {
        let element = |inner: &Type| match direction {
            Direction::Input => format!("Input[{}]", self.ty(inner, direction)),
            Direction::Output => self.ty(inner, direction),
        };
        match ty {
            Type::Bool => "bool".into(),
            Type::Integer => "int".into(),
            Type::Number => "float".into(),
            Type::String => "str".into(),
            Type::Array(inner) => format!("Sequence[{}]", element(inner)),
            Type::Map(inner) => format!("Mapping[str, {}]", element(inner)),
            Type::Named(token) => format!("{}{}", self.types, self.surface.type_name(token, direction)),
            Type::Union(choices) => choices.iter().map(|ty| self.ty(ty, direction)).collect::<Vec<_>>().join(" | "),
            Type::Asset => "pulumi.Asset | pulumi.Archive".into(),
            Type::Archive => "pulumi.Archive".into(),
            Type::Any | Type::Json | Type::Resource(_) | Type::External(_) => "Any".into(),
        }
    }
}

/// The top of a module, importing only what `body` uses.
fn header(title: &str, body: &str) -> Text {
    let mut text = Text::default();
    text.line(0, format!("# {NOTICE}\n\"\"\"{title}\"\"\"\n\nfrom __future__ import annotations\n"));
    let import = |text: &mut Text, module: &str, names: &[(&str, &str)]| {
        let used: Vec<_> = names.iter().filter(|(_, sign)| body.contains(sign)).map(|(name, _)| *name).collect();
        if !used.is_empty() {
            text.line(0, format!("from {module} import {}", used.join(", ")));
        }
    };
    text.line(0, "");
    import(&mut text, "collections.abc", &[("Mapping", "Mapping["), ("Sequence", "Sequence[")]);
    let typing = [
        ("TYPE_CHECKING", "TYPE_CHECKING"),
        ("Any", "[Any]"),
        ("Literal", "Literal["),
        ("NamedTuple", "(NamedTuple"),
        ("TypedDict", "(TypedDict"),
    ];
    import(&mut text, "typing", &typing);
    text.line(0, "");
    if body.contains("pulumi.A") || body.contains("pulumi.R") {
        text.line(0, "import pulumi");
    }
    import(&mut text, "pulumi", &[("Input", "Input["), ("Output", "Output[")]);
    if body.contains("_runtime.") {
        text.line(0, "\nfrom pulumi_coder import _runtime\n\nif TYPE_CHECKING:\n    from . import types");
    }
    text.line(0, "");
    text
}

fn literal(value: &Value) -> String {
    match value {
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        other => other.to_string(),
    }
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace("\"\"\"", "\\\"\\\"\\\"")
}

fn docstring(text: &mut Text, indent: usize, description: &str) {
    match &wrap(&escape(description), 114 - indent)[..] {
        [] => {}
        [only] if !only.ends_with('"') => text.line(indent, format!("\"\"\"{only}\"\"\"")),
        [first, rest @ ..] => {
            text.line(indent, format!("\"\"\"{first}"));
            rest.iter().for_each(|line| text.line(indent, line));
            text.line(indent, "\"\"\"");
        }
    }
}
