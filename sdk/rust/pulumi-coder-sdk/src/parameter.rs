//! A parameter's plain value, worked out from config and from its declaration as the provider works it out.

use pulumi_sdk::{Decode, Error, Resource, Result, Value};
use serde_json::Value as Json;

use crate::{Parameter, Transition, workspace};

pub(crate) const TOKEN: &str = "coder:index:Parameter";

/// The getters give the plain value at once: the user's, else the default. At import, stop and delete, or when hidden,
/// a parameter with neither gives a placeholder: its first option, its minimum, or else `""`, `0`, `false` or `[]`.
impl Parameter {
    /// The value as text, whatever the type.
    pub fn get_string(&self) -> Result<String> {
        Declaration(self).text(&[])
    }

    /// The value as a whole number.
    pub fn get_int(&self) -> Result<i64> {
        let parse = |text: &str| text.parse().ok().or_else(|| i64::decode(&parse_float(text)?.into()).ok());
        Declaration(self).read(parse, "a whole number", &[])
    }

    /// The value as a number.
    pub fn get_float(&self) -> Result<f64> {
        Declaration(self).read(parse_float, "a number", &[])
    }

    /// The value as a boolean.
    pub fn get_bool(&self) -> Result<bool> {
        let parse = |text: &str| match text {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
            _ => None,
        };
        Declaration(self).read(parse, "true or false", &[])
    }

    /// The value of a `list(string)` parameter.
    pub fn get_list(&self) -> Result<Vec<String>> {
        let parse = |text: &str| Vec::decode(&serde_json::from_str::<Json>(text).ok()?.into()).ok();
        Declaration(self).read(parse, "a JSON list of strings", &[])
    }
}

fn parse_float(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A native value as the text that Coder stores.
fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Json::decode(other).ok().map(|json| json.to_string()),
    }
}

/// A parameter's inputs, as the program gave them.
pub(crate) struct Declaration<'a>(pub &'a Resource);

impl Declaration<'_> {
    /// The part of an input that `pick` chooses, which must not be an output.
    fn part(&self, key: &str, pick: fn(&Value) -> &Value) -> Result<Value> {
        let input = self.0.given_input(key).revealed();
        if input == Value::Unknown || pick(&input).has_unknown() {
            return Err(Error::new(format_args!(
                "parameter {:?}: its {key} is an Output, so its value is not known yet; \
                 give a plain value there, or use the Output `value()`",
                self.0.logical_name()
            )));
        }
        Ok(pick(&input).clone())
    }

    fn plain(&self, key: &str) -> Result<Value> {
        self.part(key, |whole| whole)
    }

    fn name(&self) -> Result<String> {
        Ok(as_text(&self.plain("name")?)
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| self.0.logical_name().into()))
    }

    pub fn text(&self, asking: &[String]) -> Result<String> {
        self.read(|text| Some(text.to_owned()), "text", asking)
    }

    /// Whether its condition is met. `asking` names the parameters whose values wait for the answer.
    fn is_shown(&self, asking: &[String]) -> Result<bool> {
        let (ctx, when) = (self.0.context(), self.plain("when")?);
        let groups = workspace::groups(&workspace::object(ctx, "owner")?);
        if when["group"].as_str().is_some_and(|group| !groups.iter().any(|own| own == group)) {
            return Ok(false);
        }
        let Some(wanted) = when["parameter"].as_str() else { return Ok(true) };
        let is_wanted = |other: &Resource| {
            other.type_token() == TOKEN && Declaration(other).name().is_ok_and(|name| name == wanted)
        };
        let Some(other) =
            ctx.resources().into_iter().find(is_wanted).filter(|_| !asking.iter().any(|name| name == wanted))
        else {
            return Err(format!(
                "parameter {:?}: its condition needs {wanted:?}; declare that one first",
                self.name()?
            )
            .into());
        };
        let value = Some(Declaration(&other).text(asking)?);
        let is_listed =
            when["oneOf"].as_array().is_none_or(|choices| choices.iter().any(|choice| as_text(choice) == value));
        Ok(is_listed && (when["equals"].is_null() || as_text(&when["equals"]) == value))
    }

    fn placeholder(&self) -> Result<String> {
        let first_option = as_text(&self.part("options", |options| {
            if options[0] == Value::Unknown { &options[0] } else { &options[0]["value"] }
        })?);
        if let Some(value) = first_option.filter(|_| self.0.given_input("formType") != "multi-select") {
            return Ok(value);
        }
        let empty = match self.plain("type")?.as_str() {
            Some("number") => "0",
            Some("bool") => "false",
            Some("list(string)") => "[]",
            _ => "",
        };
        Ok(as_text(&self.part("validation", |validation| &validation["min"])?).unwrap_or_else(|| empty.into()))
    }

    /// The first of the given value, the default and the placeholder that this build may use.
    fn read<T: Default>(&self, parse: fn(&str) -> Option<T>, kind: &str, asking: &[String]) -> Result<T> {
        let (ctx, name) = (self.0.context(), self.name()?);
        // Stop and delete must never fail over a stored value.
        let forgiving = workspace::transition(ctx)? != Transition::Start;
        let shown = self.is_shown(&[asking, std::slice::from_ref(&name)].concat())?;
        let given = if shown { workspace::object(ctx, "parameters")?[&name].clone().into() } else { Value::Null };
        // A default that is an output is an error only if it is needed.
        for candidate in [Ok(given), self.plain("default")] {
            let Some(text) = as_text(&candidate?) else { continue };
            if let Some(value) = parse(&text) {
                return Ok(value);
            }
            if !forgiving {
                let is_open = [Value::Null, false.into()].contains(&self.0.given_input("secret"));
                let value = if is_open { Json::from(text).to_string() } else { "its value".into() };
                return Err(format!("parameter {name:?}: {value} is not {kind}").into());
            }
        }
        if shown && !forgiving && workspace::setting(ctx, "importing").as_deref() != Some("true") {
            return Err(format!("parameter {name:?} needs a value: give one, or declare a default").into());
        }
        Ok(parse(&self.placeholder()?).unwrap_or_default())
    }
}
