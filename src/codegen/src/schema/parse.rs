//! From a schema's JSON to its model, naming the token at fault in every error.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    Docs, EnumValue, Function, Package, Parameterization, Property, Resource, Returns, SchemaError, Token, Type,
    TypeDef, TypeKind, raw,
};

/// Each level of a token's module becomes a folder, and the work grows with the square of their number.
const LONGEST_TOKEN: usize = 1024;
/// A Rust builder has a type parameter for each, which every setter repeats.
const MOST_REQUIRED: usize = 1000;

/// A result whose error does not yet say which token it is about.
type Checked<T> = Result<T, String>;

pub fn package(schema: &Value) -> Result<Package, SchemaError> {
    let header: raw::Header = at("the package", decode(schema))?;
    let parser = Parser { schema, header: &header };
    let section = |key: &str| schema.get(key).filter(|value| !value.is_null());

    let config = section("config").map_or_else(|| Ok(raw::Config::default()), decode);
    let config = at("config", config.and_then(|config| parser.properties(&config.variables, &config.defaults)))?;
    let empty = Value::Object(Map::new());
    let provider = at("provider", parser.resource(parser.provider_token(), section("provider").unwrap_or(&empty)))?;
    let types = members(section("types"), "types", |token, spec| parser.type_def(token, spec))?;
    let resources = members(section("resources"), "resources", |token, spec| parser.resource(token, spec))?;
    let mut functions = members(section("functions"), "functions", |token, spec| parser.function(token, spec))?;
    for resource in resources.values().chain([&provider]) {
        for (name, token) in &resource.methods {
            let function = functions.get_mut(token).ok_or_else(|| format!("method {name}: no function {token}"));
            at(&resource.token.to_string(), function)?.is_method = true;
        }
    }

    let extends = header.extension_parameterization.is_some();
    Ok(Package {
        name: header.name,
        version: header.version.filter(|version| !version.is_empty()),
        description: header.description,
        plugin_download_url: header.plugin_download_url.filter(|url| !url.is_empty()),
        module_format: header.meta.and_then(|meta| meta.module_format),
        parameterization: header.extension_parameterization.or(header.parameterization).map(|given| Parameterization {
            base_name: given.base_provider.name,
            base_version: given.base_provider.version,
            parameter: given.parameter,
            extends,
        }),
        config,
        provider,
        types,
        resources,
        functions,
        language: header.language.unwrap_or_default(),
    })
}

fn at<T>(token: &str, result: Checked<T>) -> Result<T, SchemaError> {
    result.map_err(|problem| SchemaError::Malformed { token: token.into(), problem })
}

fn decode<T: DeserializeOwned>(value: &Value) -> Checked<T> {
    serde_path_to_error::deserialize(value).map_err(|error| error.to_string())
}

fn members<T>(
    section: Option<&Value>,
    name: &str,
    parse: impl Fn(Token, &Value) -> Checked<T>,
) -> Result<BTreeMap<String, T>, SchemaError> {
    let Some(section) = section else { return Ok(BTreeMap::new()) };
    let section = at(name, section.as_object().ok_or_else(|| "expected an object keyed by token".into()))?;
    let member = |(key, spec): (&String, &Value)| {
        if key.len() > LONGEST_TOKEN {
            let start = &key[..key.floor_char_boundary(80)];
            return at(&format!("{start}..."), Err(format!("a token has at most {LONGEST_TOKEN} bytes")));
        }
        let token = Token::parse(key).ok_or_else(|| "a token has the form package:module:name".to_owned());
        Ok((key.clone(), at(key, token.and_then(|token| parse(token, spec)))?))
    };
    section.iter().map(member).collect()
}

fn docs(description: Option<String>, deprecation: Option<String>) -> Docs {
    let filled = |text: &String| !text.trim().is_empty();
    Docs { description: description.filter(filled), deprecation: deprecation.filter(filled) }
}

struct Parser<'a> {
    schema: &'a Value,
    header: &'a raw::Header,
}

impl Parser<'_> {
    fn provider_token(&self) -> Token {
        Token { package: "pulumi".into(), module: "providers".into(), name: self.header.name.clone() }
    }

    fn type_def(&self, token: Token, spec: &Value) -> Checked<TypeDef> {
        let mut spec: raw::Spec = decode(spec)?;
        let kind = match spec.values.take() {
            None => TypeKind::Object(self.object(&spec)?),
            Some(values) => {
                let base = self.ty(&spec)?;
                if !matches!(base, Type::String | Type::Bool | Type::Integer | Type::Number) {
                    return Err("an enum's type is string, boolean, integer or number".to_owned());
                }
                let choice = |given: raw::EnumValue| match (&base, &given.value) {
                    (Type::String, Value::String(_))
                    | (Type::Bool, Value::Bool(_))
                    | (Type::Integer | Type::Number, Value::Number(_)) => Ok(EnumValue {
                        name: given.name.filter(|name| !name.is_empty()),
                        value: given.value,
                        docs: docs(given.description, given.deprecation_message),
                    }),
                    _ => Err(format!("the value {} is not of the enum's type", given.value)),
                };
                TypeKind::Enum { values: values.into_iter().map(choice).collect::<Checked<_>>()?, base }
            }
        };
        Ok(TypeDef { token, docs: docs(spec.description, spec.deprecation_message), kind })
    }

    fn resource(&self, token: Token, spec: &Value) -> Checked<Resource> {
        let spec: raw::Resource = decode(spec)?;
        let alias = |alias| match alias {
            raw::Alias::Token(token) => Some(token),
            raw::Alias::Object { token } => token,
        };
        Ok(Resource {
            token,
            inputs: self.properties(&spec.input_properties, &spec.required_inputs)?,
            outputs: self.properties(&spec.properties, &spec.required)?,
            docs: docs(spec.description, spec.deprecation_message),
            is_component: spec.is_component,
            is_overlay: spec.is_overlay,
            aliases: spec.aliases.into_iter().filter_map(alias).collect(),
            methods: spec.methods,
        })
    }

    fn function(&self, token: Token, spec: &Value) -> Checked<Function> {
        let spec: raw::Function = decode(spec)?;
        let returns = match spec.return_type.as_ref().or(spec.outputs.as_ref()) {
            None => Returns::Nothing,
            Some(result) if result.properties.is_some() => Returns::Object(self.object(result)?),
            Some(result) if result.reference.is_some() || result.additional_properties.is_some() => {
                Returns::Value(self.ty(result)?)
            }
            Some(result) if result.one_of.is_empty() && matches!(result.kind.as_deref(), None | Some("object")) => {
                Returns::Nothing
            }
            Some(result) => Returns::Value(self.ty(result)?),
        };
        Ok(Function {
            token,
            inputs: spec.inputs.as_ref().map_or(Ok(Vec::new()), |inputs| self.object(inputs))?,
            docs: docs(spec.description, spec.deprecation_message),
            returns,
            is_method: false,
            is_overlay: spec.is_overlay,
        })
    }

    fn object(&self, spec: &raw::Spec) -> Checked<Vec<Property>> {
        let mut properties = self.properties(spec.properties.as_ref().unwrap_or(&Map::new()), &spec.required)?;
        if let raw::Plain::Names(names) = &spec.plain {
            properties.iter_mut().for_each(|property| property.plain |= names.contains(&property.name));
        }
        Ok(properties)
    }

    fn properties(&self, specs: &Map<String, Value>, required: &[String]) -> Checked<Vec<Property>> {
        if required.len() > MOST_REQUIRED {
            return Err(format!("it has more than the limit of {MOST_REQUIRED} required properties"));
        }
        if let Some(name) = required.iter().find(|name| !specs.contains_key(*name)) {
            return Err(format!("{name} is required, but there is no such property"));
        }
        let property = |name: &String, spec: &Value| {
            let spec: raw::Spec = decode(spec)?;
            Ok(Property {
                name: name.clone(),
                ty: self.ty(&spec)?,
                docs: docs(spec.description, spec.deprecation_message),
                required: required.contains(name),
                plain: matches!(spec.plain, raw::Plain::Flag(true)),
                secret: spec.secret,
                replace_on_changes: spec.replace_on_changes,
                will_replace_on_changes: spec.will_replace_on_changes,
                constant: spec.constant,
                default: spec.default,
                default_environment: spec.default_info.environment,
            })
        };
        let named = |(name, spec)| property(name, spec).map_err(|cause: String| format!("property {name}: {cause}"));
        specs.iter().map(named).collect()
    }

    fn ty(&self, spec: &raw::Spec) -> Checked<Type> {
        match &spec.reference {
            // Bridged providers refer to undeclared aliases of primitives, with the primitive beside the reference.
            Some(reference) => self.reference(reference).or_else(|problem| self.unnamed(spec).map_err(|_| problem)),
            None => self.unnamed(spec),
        }
    }

    fn unnamed(&self, spec: &raw::Spec) -> Checked<Type> {
        if !spec.one_of.is_empty() {
            return spec.one_of.iter().map(|choice| self.ty(choice)).collect::<Checked<_>>().map(Type::Union);
        }
        Ok(match spec.kind.as_deref().ok_or("it needs a type, $ref or oneOf")? {
            "boolean" => Type::Bool,
            "integer" => Type::Integer,
            "number" => Type::Number,
            "string" => Type::String,
            "array" => Type::Array(self.ty(spec.items.as_ref().ok_or("an array needs items")?)?.into()),
            "object" => match &spec.additional_properties {
                Some(values) => Type::Map(self.ty(values)?.into()),
                None => Type::Map(Type::String.into()),
            },
            other => return Err(format!("{other:?} is not a type")),
        })
    }

    fn reference(&self, reference: &str) -> Checked<Type> {
        let unresolved = || format!("$ref {reference} refers to nothing");
        let (document, fragment) = reference.split_once("#/").ok_or_else(unresolved)?;
        if document == "pulumi.json" {
            return match fragment {
                "Any" => Ok(Type::Any),
                "Json" => Ok(Type::Json),
                "Asset" => Ok(Type::Asset),
                "Archive" => Ok(Type::Archive),
                _ => Err(unresolved()),
            };
        }
        let version = self.header.version.as_deref().unwrap_or_default();
        if !document.is_empty() && document != format!("/{}/v{version}/schema.json", self.header.name) {
            return Ok(Type::External(reference.into()));
        }
        let (section, token) = fragment.split_once('/').unwrap_or((fragment, ""));
        // References escape the slashes of a token, and sometimes its colons.
        let token = percent_decode_str(token).decode_utf8_lossy().into_owned();
        let declared = self.schema[section].get(&token).is_some();
        match section {
            "provider" => Ok(Type::Resource(self.provider_token().to_string())),
            "resources" if declared || token == self.provider_token().to_string() => Ok(Type::Resource(token)),
            "types" if declared => Ok(Type::Named(token)),
            _ => Err(unresolved()),
        }
    }
}
