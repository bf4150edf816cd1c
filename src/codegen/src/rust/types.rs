//! A schema's types as Rust types: structs for objects, and enums for enums.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    Module,
    builder::{Builder, literal, set_method},
    docs, emit,
    names::{Item, Scope, camel, object, snake},
};
use crate::schema::{Docs, EnumValue, Property, Type, TypeDef, TypeKind};

impl Module<'_> {
    /// A type as code. What other packages define is untyped, so that each crate stands alone.
    pub(super) fn ty(&mut self, ty: &Type) -> String {
        let names = self.names;
        match ty {
            Type::Bool => "bool".into(),
            Type::Integer => "i64".into(),
            Type::Number => "f64".into(),
            Type::String => "String".into(),
            Type::Array(item) => format!("Vec<{}>", self.ty(item)),
            Type::Map(value) => format!("BTreeMap<String, {}>", self.ty(value)),
            Type::Named(token) => self.path_to(&names.types[token], &names.types[token].name),
            Type::Resource(token) => match names.resources.get(token) {
                Some(item) => self.path_to(item, &item.name),
                None => "sdk::Resource".into(),
            },
            Type::Union(members) => self.union(members),
            Type::Any | Type::Json | Type::External(_) => "sdk::Value".into(),
            Type::Asset => "sdk::Entry".into(),
            Type::Archive => "sdk::Archive".into(),
        }
    }

    /// The path of `name`, which lies beside `item`.
    pub(super) fn path_to(&mut self, item: &Item, name: &str) -> String {
        if item.module == self.path {
            return name.to_owned();
        }
        self.uses.insert(item.module.clone());
        let levels: String = item.module.iter().map(|level| format!("{level}::")).collect();
        format!("{}::{levels}{name}", self.root)
    }

    /// The type that a property is read as.
    pub(super) fn output_type(&mut self, property: &Property) -> String {
        let ty = self.ty(&property.ty);
        if property.required || ty == "sdk::Value" { ty } else { format!("Option<{ty}>") }
    }

    pub(super) fn named_type(&mut self, definition: &TypeDef, item: &Item) {
        let name = &item.name;
        let properties = match &definition.kind {
            TypeKind::Enum { values, .. } => return self.enumeration(name, &definition.docs, values),
            TypeKind::Object(properties) => properties,
        };
        self.structure(name, &definition.docs, properties, Some(&definition.token.to_string()));
        let Some(builder_name) = &item.builder else { return };
        let initial = self.initial(properties);
        emit!(self.code, "\nimpl {name} {{\n    /// Starts one whose fields may be outputs.");
        emit!(
            self.code,
            "    pub fn builder() -> {builder_name} {{\n        {builder_name}({initial}, PhantomData)\n    }}\n}}"
        );
        let builder = Builder::new(builder_name, properties, self.root);
        self.builder(&builder, &format!("a [`{name}`]"), "sdk::generated::Properties", properties, "");
        self.code += &(builder.encode_impl() + &builder.input_impl(name) + &builder.input_impl("sdk::Value"));
    }

    /// Writes a struct. `token` is its own, if other types can refer to it.
    pub(super) fn structure(&mut self, name: &str, about: &Docs, properties: &[Property], token: Option<&str>) {
        let mut code = format!("\n{}#[derive(Clone)]\npub struct {name} {{\n", docs::attributes(about, ""));
        let (mut scope, mut table) = (Scope::default(), String::new());
        for property in properties {
            let field = scope.claim(snake(&property.name), "_");
            let ty = if token.is_some_and(|token| self.embeds(&property.ty, token)) {
                format!("Option<Box<{}>>", self.ty(&property.ty))
            } else {
                self.output_type(property)
            };
            emit!(code, "{}    pub {field}: {ty},", docs::attributes(&property.docs, "    "));
            emit!(table, "    {field}: {} {:?},", set_method(property), property.name);
        }
        let required: Vec<_> = properties.iter().filter(|field| field.required).map(|field| &field.name).collect();
        emit!(self.code, "{code}}}\nsdk::object_type!({name} {required:?} {{\n{table}}});");
    }

    /// Whether a `ty` holds the object `owner` in place, which would make that infinitely large.
    fn embeds(&self, ty: &Type, owner: &str) -> bool {
        let (mut pending, mut seen) = (vec![ty], BTreeSet::new());
        while let Some(ty) = pending.pop() {
            match ty {
                Type::Named(token) if token == owner => return true,
                Type::Named(token) if seen.insert(token) => {
                    pending.extend(object(self.package, token).into_iter().flatten().map(|property| &property.ty));
                }
                // A union boxes its objects, unless it comes down to one member.
                Type::Union(members) if members.iter().all(|member| *member == members[0]) => pending.extend(members),
                _ => {}
            }
        }
        false
    }

    fn enumeration(&mut self, name: &str, about: &Docs, values: &[EnumValue]) {
        let derives = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]";
        let mut code = format!("\n{}{derives}\npub enum {name} {{\n", docs::attributes(about, ""));
        let (mut scope, mut table) = (Scope::reserving(["Self"]), String::new());
        for choice in values {
            let wanted = match (&choice.name, &choice.value) {
                (Some(text), _) | (None, Value::String(text)) => camel(text),
                (None, other) => camel(&other.to_string().replace('-', "minus ").replace('.', " point ")),
            };
            let variant = scope.claim(wanted, "Value");
            emit!(code, "{}    {variant},", docs::attributes(&choice.docs, "    "));
            emit!(table, "    {variant} = {},", literal(&choice.value).unwrap_or_default());
        }
        emit!(self.code, "{code}}}\nsdk::enum_type!({name} {{\n{table}}});");
    }
}
