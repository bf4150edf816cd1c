//! What the Python, TypeScript and reference generators share: the part of a schema that they express.

use std::collections::BTreeSet;

use crate::schema::{Function, Package, Property, Resource, Returns, Type, TypeDef, TypeKind};

/// The line that marks a generated file, without its comment sign.
pub const NOTICE: &str = "Generated from sdk/schema by `make generate`. Do not edit.";

/// A schema uses something that the generators of our own SDKs do not express.
#[derive(Debug, thiserror::Error)]
#[error("{token}: the Python and TypeScript generators do not support {feature}")]
pub struct Unsupported {
    /// The member at fault.
    pub token: String,
    /// What it uses.
    pub feature: &'static str,
}

/// Whether a value goes to the provider or comes from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Input,
    Output,
}

/// A package with one module, no methods, and only functions without arguments.
///
/// The SDKs answer such functions from config, in their written layers, so only their results are generated.
pub struct Surface<'a> {
    pub(crate) package: &'a Package,
    pub(crate) functions: Vec<(&'a Function, &'a [Property])>,
    inputs: BTreeSet<&'a str>,
    outputs: BTreeSet<&'a str>,
}

impl<'a> Surface<'a> {
    /// Checks that the generators can express all of `package`.
    pub fn of(package: &'a Package) -> Result<Self, Unsupported> {
        let mut surface = Self { package, functions: Vec::new(), inputs: BTreeSet::new(), outputs: BTreeSet::new() };
        for resource in surface.resources() {
            let refuse = |feature| Unsupported { token: resource.token.to_string(), feature };
            if !package.module_of(&resource.token).is_empty() || !resource.methods.is_empty() {
                return Err(refuse("modules or methods"));
            }
            surface.reach_all(&resource.inputs, Direction::Input).map_err(refuse)?;
            surface.reach_all(&resource.outputs, Direction::Output).map_err(refuse)?;
        }
        for function in package.functions.values() {
            let refuse = |feature| Unsupported { token: function.token.to_string(), feature };
            let (Returns::Object(fields), []) = (&function.returns, &function.inputs[..]) else {
                return Err(refuse("functions with arguments, or whose result is no object"));
            };
            surface.reach_all(fields, Direction::Output).map_err(refuse)?;
            surface.functions.push((function, fields));
        }
        Ok(surface)
    }

    fn reach_all(&mut self, properties: &'a [Property], direction: Direction) -> Result<(), &'static str> {
        let reached = if direction == Direction::Input { &mut self.inputs } else { &mut self.outputs };
        let mut pending: Vec<&Type> = properties.iter().map(|property| &property.ty).collect();
        while let Some(ty) = pending.pop() {
            match ty {
                Type::Array(inner) | Type::Map(inner) => pending.push(inner),
                Type::Union(choices) => pending.extend(choices),
                Type::Resource(_) | Type::External(_) => return Err("references to resources or to other packages"),
                Type::Named(token) if reached.insert(token) => {
                    if let TypeKind::Object(fields) = &self.package.types[token].kind {
                        pending.extend(fields.iter().map(|field| &field.ty));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The resources and components, then the provider.
    pub(crate) fn resources(&self) -> impl Iterator<Item = &'a Resource> + use<'a> {
        self.package.resources.values().chain([&self.package.provider])
    }

    pub(crate) fn is_provider(&self, resource: &Resource) -> bool {
        resource.token == self.package.provider.token
    }

    pub(crate) fn class_name(&self, resource: &'a Resource) -> &'a str {
        if self.is_provider(resource) { "Provider" } else { &resource.token.name }
    }

    /// The name of the Pulumi class that a resource's class extends.
    pub(crate) fn base_class(&self, resource: &Resource) -> &'static str {
        match (self.is_provider(resource), resource.is_component) {
            (true, _) => "ProviderResource",
            (_, true) => "ComponentResource",
            _ => "CustomResource",
        }
    }

    /// The named types in use, each with the directions that it is used in.
    pub(crate) fn types(&self) -> impl Iterator<Item = (&'a TypeDef, Vec<Direction>)> {
        self.package.types.iter().filter_map(|(token, definition)| {
            let uses = [(Direction::Input, &self.inputs), (Direction::Output, &self.outputs)];
            let directions: Vec<_> =
                uses.iter().filter(|(_, tokens)| tokens.contains(token.as_str())).map(|(way, _)| *way).collect();
            (!directions.is_empty()).then_some((definition, directions))
        })
    }

    /// What both languages call a named type.
    pub(crate) fn type_name(&self, token: &str, direction: Direction) -> String {
        let definition = &self.package.types[token];
        let takes_inputs = direction == Direction::Input && matches!(definition.kind, TypeKind::Object(_));
        format!("{}{}", definition.token.name, if takes_inputs { "Args" } else { "" })
    }
}

/// The outputs that a class declares: the base class has `urn`, and `id` where there is one.
pub(crate) fn attributes(resource: &Resource) -> impl Iterator<Item = &Property> {
    resource.outputs.iter().filter(|output| output.name != "urn" && (output.name != "id" || resource.is_component))
}

/// The names of a resource's secret inputs and outputs, in order.
pub(crate) fn secrets(resource: &Resource) -> Vec<&String> {
    let secret = resource.inputs.iter().chain(&resource.outputs).filter(|property| property.secret);
    secret.map(|property| &property.name).collect::<BTreeSet<_>>().into_iter().collect()
}

/// A property's description, with what the schema says of it elsewhere.
pub(crate) fn describe(property: &Property, direction: Direction) -> String {
    let mut text = property.docs.description.clone().unwrap_or_default();
    if let (Some(default), Direction::Input) = (&property.default, direction) {
        text += &format!(" Defaults to `{default}`.");
    }
    if let Some(reason) = &property.docs.deprecation {
        text += &format!(" Deprecated: {reason}");
    }
    text.trim().to_owned()
}

/// Refills paragraphs to `width`. Code blocks, lists and tables keep their lines.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.trim().split("\n\n") {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        if paragraph.lines().any(|line| ["```", "- ", "* ", "|", "  "].iter().any(|mark| line.starts_with(mark))) {
            lines.extend(paragraph.lines().map(str::to_owned));
            continue;
        }
        let mut line = String::new();
        for word in paragraph.split_whitespace() {
            if !line.is_empty() && line.len() + 1 + word.len() > width {
                lines.push(std::mem::take(&mut line));
            }
            line += if line.is_empty() { "" } else { " " };
            line += word;
        }
        lines.extend((!line.is_empty()).then_some(line));
    }
    lines
}

/// Text that is built line by line.
#[derive(Default)]
pub(crate) struct Text(pub String);

impl Text {
    pub fn line(&mut self, indent: usize, line: impl AsRef<str>) {
        self.0 += format!("{:indent$}{}", "", line.as_ref()).trim_end();
        self.0.push('\n');
    }
}
