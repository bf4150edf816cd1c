//! Template variables: the `config:` block of `Pulumi.yaml`, and one build's values for it.

use std::collections::BTreeMap;

use pulumi_coder_model::{Variable, VariableType};
use pulumi_coder_plugin::Redactor;
use serde_json::Value;

use crate::{Error, Result};

const DECLARATION_KEYS: [&str; 6] = ["type", "description", "default", "value", "secret", "items"];

/// Splits `config:` into the project's own variables, by name, and the settings of providers.
/// `spellings` has the block's scalars as they were typed.
pub(super) fn declared(
    project: &str,
    config: &Value,
    spellings: &Value,
) -> Result<(Vec<Variable>, BTreeMap<String, Value>), String> {
    let (mut variables, mut settings) = (BTreeMap::new(), BTreeMap::new());
    if !config.is_object() && !config.is_null() {
        return Err("`config` must be a mapping from names to variables".into());
    }
    for (key, entry) in config.as_object().into_iter().flatten() {
        let name = key.strip_prefix(project).and_then(|rest| rest.strip_prefix(':')).unwrap_or(key);
        if entry.get("secure").is_some() {
            return Err(format!(
                "config {key:?} is encrypted, and a build has no key; make it a variable with `secret: true`"
            ));
        } else if name.starts_with("coder:") {
            // These stand in for the build context under plain `pulumi up`. A build has the real one.
        } else if name.contains(':') {
            settings.insert(key.clone(), entry.get("value").or(entry.get("default")).unwrap_or(entry).clone());
        } else {
            let variable =
                variable(name, entry, &spellings[key]).map_err(|cause| format!("variable {name:?}: {cause}"))?;
            variables.insert(name, variable);
        }
    }
    Ok((variables.into_values().collect(), settings))
}

fn variable(name: &str, entry: &Value, spellings: &Value) -> Result<Variable, String> {
    let mut keys = entry.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    if let Some(key) = keys.find(|key| !DECLARATION_KEYS.contains(key)) {
        return Err(format!("`{key}` is unknown; use type, description, default or secret"));
    }
    let default = default_of(entry);
    let r#type = match (&entry["type"], default) {
        (Value::Null, Some(Value::Bool(_))) => VariableType::Boolean,
        (Value::Null, Some(Value::Number(number))) if !number.is_f64() => VariableType::Integer,
        (Value::Null, Some(Value::Array(_))) => VariableType::Array,
        (Value::Null, Some(Value::Object(_))) => VariableType::Object,
        (Value::Null, _) => VariableType::String,
        (word, _) => serde_json::from_value(word.as_str().unwrap_or_default().to_lowercase().into())
            .map_err(|_| format!("its type is {word}; use string, integer, boolean, array or object"))?,
    };
    let is_number_as_text = r#type == VariableType::String && default.is_some_and(Value::is_number);
    let default = default_of(spellings).filter(|_| is_number_as_text).or(default);
    let default = default.map(|default| default.as_str().map_or_else(|| default.to_string(), str::to_owned));
    let default = default.map(|text| typed(r#type, &text).map_err(|wanted| format!("its default is not {wanted}")));
    Ok(Variable {
        name: name.to_owned(),
        r#type,
        description: entry["description"].as_str().unwrap_or_default().to_owned(),
        default: default.transpose()?,
        secret: !entry["secret"].is_null() && boolean(&entry["secret"]).ok_or("`secret` must be true or false")?,
    })
}

fn default_of(entry: &Value) -> Option<&Value> {
    let default = if entry.is_object() { entry.get("default").or(entry.get("value")) } else { Some(entry) };
    default.filter(|default| !default.is_null())
}

/// A boolean as people type it.
pub(super) fn boolean(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| match value.as_str()?.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    })
}

/// `text` as Pulumi's config getters take that type, or else what was wanted.
fn typed(r#type: VariableType, text: &str) -> Result<String, &'static str> {
    let json = |is: fn(&Value) -> bool| serde_json::from_str(text).ok().filter(is).map(|_| text.to_owned());
    match r#type {
        VariableType::String => Ok(text.to_owned()),
        VariableType::Integer => {
            text.trim().parse::<i64>().map(|number| number.to_string()).map_err(|_| "a whole number")
        }
        VariableType::Boolean => boolean(&text.into()).map(|flag| flag.to_string()).ok_or("true or false"),
        VariableType::Array => json(Value::is_array).ok_or("a JSON array"),
        VariableType::Object => json(Value::is_object).ok_or("a JSON object"),
    }
}

fn add_parts(value: &Value, redactor: &Redactor) {
    match value {
        Value::String(text) => redactor.add(text),
        Value::Number(number) => redactor.add(&number.to_string()),
        Value::Array(items) => items.iter().for_each(|item| add_parts(item, redactor)),
        Value::Object(fields) => fields.values().for_each(|field| add_parts(field, redactor)),
        Value::Null | Value::Bool(_) => {}
    }
}

/// One build's variables.
#[derive(Clone, Default)]
pub(crate) struct Values {
    /// By name, with defaults filled in.
    pub all: BTreeMap<String, String>,
    /// The names of the secret ones.
    pub secret: Vec<String>,
}

impl Values {
    /// Masks the secret ones. A program takes a list or an object apart, so its parts are masked too.
    pub fn add_secrets_to(&self, redactor: &Redactor, variables: &[Variable]) {
        for (name, text) in self.secret.iter().filter_map(|name| Some((name, self.all.get(name)?))) {
            redactor.add(text);
            // The delete of a broken template knows no types.
            if !variables.iter().any(|variable| variable.name == *name && variable.r#type == VariableType::String) {
                add_parts(&serde_json::from_str(text).unwrap_or_default(), redactor);
            }
        }
    }

    /// The values as they are, for a delete, which nothing may block.
    pub fn lenient(variables: &[Variable], given: &BTreeMap<String, String>) -> Self {
        let defaults = variables.iter().filter_map(|variable| Some((variable.name.clone(), variable.default.clone()?)));
        let secret = variables.iter().filter(|variable| variable.secret).map(|variable| variable.name.clone());
        Self { all: defaults.chain(given.clone()).collect(), secret: secret.collect() }
    }

    /// Checks `given` against `variables`. Values for names that are not declared are dropped, as Coder drops them.
    pub fn resolve(variables: &[Variable], given: &BTreeMap<String, String>) -> Result<Self> {
        let (mut values, mut missing, mut wrong) = (Self::default(), Vec::new(), Vec::new());
        for Variable { name, r#type, default, secret, .. } in variables {
            let given = given.get(name).filter(|text| !text.is_empty() || default.is_some());
            match given.or(default.as_ref()).map(|text| typed(*r#type, text)) {
                None => missing.push(name.clone()),
                Some(Err(wanted)) => wrong.push(format!("variable {name:?}: its value is not {wanted}")),
                Some(Ok(text)) => drop(values.all.insert(name.clone(), text)),
            }
            values.secret.extend(secret.then(|| name.clone()));
        }
        match () {
            () if !missing.is_empty() => Err(Error::MissingVariables(missing)),
            () if !wrong.is_empty() => Err(Error::Values(wrong.join("\n"))),
            () => Ok(values),
        }
    }
}
