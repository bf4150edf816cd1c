//! The parsed and checked model of a Pulumi package schema.

mod parse;
mod raw;

use std::collections::BTreeMap;

use serde_json::{Map, Value};

/// Why a schema was refused.
#[derive(Debug, thiserror::Error)]
pub enum SchemaError {
    /// The text is not JSON.
    #[error("the schema is not JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// A part of the schema breaks the format's rules.
    #[error("the schema is malformed at {token}: {problem}")]
    Malformed {
        /// The type, resource or function at fault, or else `provider`, `config` or `the package`.
        token: String,
        /// What is wrong with it.
        problem: String,
    },
}

/// A Pulumi package. Every local reference in it resolves.
#[derive(Debug, Clone, PartialEq)]
pub struct Package {
    /// The first part of its tokens.
    pub name: String,
    /// Absent from many published schemas, whose plugin supplies it.
    pub version: Option<String>,
    /// Markdown.
    pub description: Option<String>,
    /// Where the engine fetches the plugin from.
    pub plugin_download_url: Option<String>,
    /// `meta.moduleFormat`, a regular expression: see [`Package::module_of`].
    pub module_format: Option<String>,
    /// Set when the package is another provider plus a parameter.
    pub parameterization: Option<Parameterization>,
    /// The package's configuration keys.
    pub config: Vec<Property>,
    /// The provider resource, whose token is `pulumi:providers:NAME`.
    pub provider: Resource,
    /// Objects and enums by token.
    pub types: BTreeMap<String, TypeDef>,
    /// Resources and components by token.
    pub resources: BTreeMap<String, Resource>,
    /// Functions by token, those that implement methods included.
    pub functions: BTreeMap<String, Function>,
    /// Settings for each language's generator, as written.
    pub language: Map<String, Value>,
}

/// The provider that a parameterized package is served by.
#[derive(Debug, Clone, PartialEq)]
pub struct Parameterization {
    /// The base plugin's name.
    pub base_name: String,
    /// The base plugin's version.
    pub base_version: String,
    /// The parameter's bytes, in base64.
    pub parameter: String,
    /// Whether the package adds to the base package instead of standing in for it.
    pub extends: bool,
}

/// `package:module:name`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token {
    /// The package's name.
    pub package: String,
    /// The module as written, before `moduleFormat` is applied.
    pub module: String,
    /// The member. For a method's function it is `Resource/method`.
    pub name: String,
}

/// What the schema says to people about a member.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Docs {
    /// Markdown.
    pub description: Option<String>,
    /// Why it should no longer be used.
    pub deprecation: Option<String>,
}

/// The type of a property.
#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    /// `boolean`.
    Bool,
    /// `integer`.
    Integer,
    /// `number`.
    Number,
    /// `string`.
    String,
    /// `array`.
    Array(Box<Type>),
    /// `object`, with text keys.
    Map(Box<Type>),
    /// An object or enum: a key of [`Package::types`].
    Named(String),
    /// A resource reference: a key of [`Package::resources`], or the provider's token.
    Resource(String),
    /// A type or resource of another package, by its `$ref`.
    External(String),
    /// `oneOf`.
    Union(Vec<Type>),
    /// `pulumi.json#/Any`.
    Any,
    /// `pulumi.json#/Json`.
    Json,
    /// `pulumi.json#/Asset`, which also accepts an archive.
    Asset,
    /// `pulumi.json#/Archive`.
    Archive,
}

/// An input, an output or a field of an object.
#[derive(Debug, Clone, PartialEq)]
pub struct Property {
    /// The name on the wire.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its documentation.
    pub docs: Docs,
    /// Whether it is always present.
    pub required: bool,
    /// Whether it must be a plain value, never an Output.
    pub plain: bool,
    /// Whether SDKs must mark it secret.
    pub secret: bool,
    /// Whether SDKs must add it to the resource option `replaceOnChanges`.
    pub replace_on_changes: bool,
    /// Whether the provider replaces the resource when it changes. For documentation only.
    pub will_replace_on_changes: bool,
    /// The only value it may have, which SDKs fill in.
    pub constant: Option<Value>,
    /// Its value when none is given.
    pub default: Option<Value>,
    /// Environment variables that come before `default`.
    pub default_environment: Vec<String>,
}

/// A named type.
#[derive(Debug, Clone, PartialEq)]
pub struct TypeDef {
    /// Its token.
    pub token: Token,
    /// Its documentation.
    pub docs: Docs,
    /// What it holds.
    pub kind: TypeKind,
}

/// What a named type holds.
#[derive(Debug, Clone, PartialEq)]
pub enum TypeKind {
    /// Fields, in the schema's order.
    Object(Vec<Property>),
    /// A choice of values.
    Enum {
        /// The primitive type of the values.
        base: Type,
        /// The choices.
        values: Vec<EnumValue>,
    },
}

/// One choice of an enum.
#[derive(Debug, Clone, PartialEq)]
pub struct EnumValue {
    /// A name for it in code, where the value makes a poor one.
    pub name: Option<String>,
    /// The value on the wire.
    pub value: Value,
    /// Its documentation.
    pub docs: Docs,
}

/// A resource, a component or the provider.
#[derive(Debug, Clone, PartialEq)]
pub struct Resource {
    /// Its token.
    pub token: Token,
    /// Its documentation.
    pub docs: Docs,
    /// Its inputs, in the schema's order.
    pub inputs: Vec<Property>,
    /// Its outputs, in the schema's order.
    pub outputs: Vec<Property>,
    /// Whether the provider constructs it (`remote`) out of other resources.
    pub is_component: bool,
    /// Whether it exists only as code written by hand in the official SDKs.
    pub is_overlay: bool,
    /// The type tokens that it has had before.
    pub aliases: Vec<String>,
    /// Its methods: the name, and a key of [`Package::functions`].
    pub methods: BTreeMap<String, String>,
}

/// A function, or the implementation of a method.
#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    /// Its token.
    pub token: Token,
    /// Its documentation.
    pub docs: Docs,
    /// Its arguments. A method's include `__self__`.
    pub inputs: Vec<Property>,
    /// Its result.
    pub returns: Returns,
    /// Whether a resource lists it as a method.
    pub is_method: bool,
    /// Whether it exists only as code written by hand in the official SDKs.
    pub is_overlay: bool,
}

/// The result of a function.
#[derive(Debug, Clone, PartialEq)]
pub enum Returns {
    /// No result.
    Nothing,
    /// An object whose fields are given in place.
    Object(Vec<Property>),
    /// Any other type. On the wire, one that is no object is the only value of the result.
    Value(Type),
}

impl Package {
    /// Parses a schema's text.
    pub fn parse(text: &str) -> Result<Self, SchemaError> {
        Self::from_json(&serde_json::from_str(text.trim_start_matches('\u{feff}'))?)
    }

    /// Checks a schema and builds its model.
    pub fn from_json(schema: &Value) -> Result<Self, SchemaError> {
        parse::package(schema)
    }

    /// The module that a token belongs to, with `/` between levels. It is empty for `index` and for the provider.
    ///
    /// Published schemas use two formats: the whole module, and the bridged providers' `(.*)(?:/[^/]*)`, which drops
    /// the last level (as it does with `_` for `/`). Any other is read as the first, which cannot make members collide.
    pub fn module_of<'a>(&self, token: &'a Token) -> &'a str {
        let format = self.module_format.as_deref().unwrap_or_default();
        let separator = ['/', '_'].into_iter().find(|mark| format == format!("(.*)(?:{mark}[^{mark}]*)"));
        let module = separator.and_then(|mark| token.module.rsplit_once(mark)).map_or(&*token.module, |(rest, _)| rest);
        if module == "index" || *token == self.provider.token { "" } else { module }
    }
}

impl Token {
    /// Splits a token, if it has three parts.
    pub fn parse(text: &str) -> Option<Self> {
        match text.split(':').collect::<Vec<_>>()[..] {
            [package, module, name] if !package.is_empty() && !name.is_empty() => {
                Some(Self { package: package.into(), module: module.into(), name: name.into() })
            }
            _ => None,
        }
    }
}

impl std::fmt::Display for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.package, self.module, self.name)
    }
}
