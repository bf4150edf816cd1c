//! Builders. Each required input is a type parameter, which its setter turns from `Missing` to `Given`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    Module, docs, emit,
    names::{Scope, snake},
};
use crate::schema::{Property, Type, TypeKind};

/// What a builder's own methods are called.
const METHODS: [&str; 6] = ["with", "register", "invoke", "call", "clone", "encode"];

/// A builder that has been written, for the code that starts and finishes it.
pub struct Builder {
    name: String,
    /// The traits of its type parameters when nothing is missing.
    bounds: Vec<String>,
}

/// The inputs that have setters, each with the setter's name and whether it must be called.
fn setters(properties: &[Property]) -> Vec<(&Property, String, bool)> {
    let mut scope = Scope::reserving(METHODS);
    let open = properties.iter().filter(|property| property.constant.is_none() && property.name != "__self__");
    let required = |input: &Property| input.required && input.default.is_none() && input.default_environment.is_empty();
    open.map(|property| (property, scope.claim(snake(&property.name), "_"), required(property))).collect()
}

fn angled(items: impl IntoIterator<Item = String>) -> String {
    let list = items.into_iter().collect::<Vec<_>>().join(", ");
    if list.is_empty() { list } else { format!("<{list}>") }
}

impl Builder {
    pub fn new(name: &str, properties: &[Property], root: &str) -> Self {
        let required = setters(properties).into_iter().filter(|(_, _, required)| *required);
        Self {
            name: name.to_owned(),
            bounds: required.map(|(_, setter, _)| format!("{root}::required::{setter}")).collect(),
        }
    }

    fn parameters(&self) -> impl Iterator<Item = String> + use<> {
        (0..self.bounds.len()).map(|index| format!("R{index}"))
    }

    /// The type, with its parameters.
    fn generic(&self) -> String {
        format!("{}{}", self.name, angled(self.parameters()))
    }

    fn complete(&self) -> impl Iterator<Item = String> {
        self.parameters().zip(&self.bounds).map(|(parameter, bound)| format!("{parameter}: {bound}"))
    }

    /// The `where` clause of a method that needs every required input.
    pub fn when_complete(&self) -> String {
        let clauses = self.complete().collect::<Vec<_>>().join(", ");
        if clauses.is_empty() { clauses } else { format!(" where {clauses}") }
    }

    /// Lets the complete builder be given where `wanted` is.
    pub fn input_impl(&self, wanted: &str) -> String {
        format!("impl{} sdk::Input<{wanted}> for {} {{}}\n", angled(self.complete()), self.generic())
    }

    pub fn encode_impl(&self) -> String {
        let body = "fn encode(&self) -> sdk::Encoded { sdk::Encode::encode(&self.0) }";
        format!("impl{} sdk::Encode for {} {{ {body} }}\n", angled(self.parameters()), self.generic())
    }
}

impl Module<'_> {
    /// Writes a builder around `inner`. `finish` is the code of its other methods.
    pub(super) fn builder(&mut self, builder: &Builder, subject: &str, inner: &str, inputs: &[Property], finish: &str) {
        let Builder { name, .. } = builder;
        let defaults = angled(builder.parameters().map(|parameter| parameter + " = Missing"));
        let markers: String = builder.parameters().map(|parameter| parameter + ",").collect();
        let mut code = format!("\n/// The inputs of {subject}.\n#[derive(Clone, Debug)]\n");
        emit!(code, "#[must_use = \"a builder does nothing until it is finished\"]");
        emit!(code, "pub struct {name}{defaults}({inner}, PhantomData<({markers})>);\n");
        emit!(code, "impl{} {} {{", angled(builder.parameters()), builder.generic());
        let mut position = 0;
        for (property, setter, required) in setters(inputs) {
            let mut result = "Self".to_owned();
            if required {
                let after = builder.parameters().enumerate();
                let after = after.map(|(index, parameter)| if index == position { "Given".into() } else { parameter });
                result = format!("{name}{}", angled(after));
                position += 1;
                self.required.insert(setter.clone());
            }
            let (wanted, set, key) = (self.ty(&property.ty), set_method(property), &property.name);
            code += &docs::attributes(&property.docs, "    ");
            emit!(code, "    pub fn {setter}(self, value: impl sdk::Input<{wanted}>) -> {result} {{");
            emit!(code, "        {name}(self.0.{set}({key:?}, &value), PhantomData)\n    }}");
        }
        emit!(self.code, "{code}{finish}}}");
    }

    /// The expression for a builder's properties before any setter: constants and defaults.
    pub(super) fn initial(&self, properties: &[Property]) -> String {
        let mut code = "sdk::generated::Properties::default()".to_owned();
        for property in properties {
            let fixed = property.constant.as_ref().or(property.default.as_ref()).and_then(literal);
            let names = &property.default_environment;
            let value = match fixed {
                _ if !names.is_empty() && property.constant.is_none() => {
                    let (ty, fallback) = (self.primitive(&property.ty), fixed.unwrap_or("sdk::Value::Null".into()));
                    format!("sdk::generated::environment::<{ty}>(&{names:?}, &{fallback})")
                }
                Some(value) => value,
                None => continue,
            };
            code += &format!("\n            .{}({:?}, &{value})", set_method(property), property.name);
        }
        code
    }

    /// The type that an environment variable is read as.
    fn primitive(&self, ty: &Type) -> &'static str {
        match ty {
            Type::Bool => "bool",
            Type::Integer | Type::Number => "f64",
            Type::Named(token) => match &self.package.types[token].kind {
                TypeKind::Enum { base, .. } => self.primitive(base),
                TypeKind::Object(_) => "BTreeMap<String, sdk::Value>",
            },
            Type::Array(_) => "Vec<sdk::Value>",
            Type::Map(_) => "BTreeMap<String, sdk::Value>",
            _ => "String",
        }
    }
}

pub fn set_method(property: &Property) -> &'static str {
    if property.secret { "set_secret" } else { "set" }
}

/// A primitive as code.
pub fn literal(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Number(number) => Some(format!("{:?}_f64", number.as_f64()?)),
        Value::String(text) => Some(format!("{text:?}")),
        _ => None,
    }
}

/// A trait for each name of a required input, so that the compiler's error says which one is missing.
pub fn required_traits(setters: &BTreeSet<String>) -> String {
    let mut code = "\n#[doc(hidden)]\n#[allow(non_camel_case_types)]\npub mod required {\n".to_owned();
    for setter in setters {
        let texts =
            format!("message = \"the required input `{setter}` is missing\", label = \"call `.{setter}(..)` first\"");
        emit!(code, "    #[diagnostic::on_unimplemented({texts})]\n    pub trait {setter} {{}}");
        emit!(code, "    impl {setter} for pulumi_sdk::generated::Given {{}}");
    }
    code + "}\n"
}
