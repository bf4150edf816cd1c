//! A parameter's value in one build, and the rules on it.

use pulumi_coder_plugin::REDACTED;

use super::{Facts, Monotonic, Parameter, ParameterType, Validation};
use crate::{BuildContext, Transition, go_regex, go_syntax, rules};

impl Parameter {
    /// What a required parameter reads as while it has no value: its first option, its minimum, or an empty value.
    pub fn placeholder(&self) -> String {
        let minimum = self.validation.as_ref().and_then(|validation| validation.min);
        match (self.options.first().filter(|_| !self.is_multi_select()), self.r#type) {
            (Some(option), _) => option.value.clone(),
            (None, ParameterType::String) => String::new(),
            (None, ParameterType::Number) => minimum.unwrap_or(0).to_string(),
            (None, ParameterType::Bool) => "false".to_owned(),
            (None, ParameterType::List) => "[]".to_owned(),
        }
    }

    /// The value in the build `context`, or why it is refused. Only a start refuses one.
    ///
    /// As in Terraform, a required parameter that has no value is checked as empty text, and only if it has
    /// `validation`. [`Declarations::check_values`](crate::Declarations::check_values) is stricter.
    pub fn resolve(&self, context: &BuildContext) -> Result<String, String> {
        self.resolve_among(context, Facts { values: &context.parameters, groups: Some(&context.owner.groups) })
    }

    pub(crate) fn resolve_among(&self, context: &BuildContext, facts: Facts) -> Result<String, String> {
        let shown = self.is_shown(facts);
        let given = context.parameters.get(&self.name).filter(|_| shown != Some(false));
        if context.transition != Transition::Start {
            return Ok(given.filter(|value| self.r#type.accepts(value)).cloned().unwrap_or_else(|| self.fallback()));
        }
        let previous = context.previous_parameters.get(&self.name).map(String::as_str);
        // An import has no real owner, so it cannot tell which options one would be offered.
        let facts = Facts { groups: facts.groups.filter(|_| !context.importing), ..facts };
        let verdict = |noun: &str, value: &str| match self.check_value(value, previous, facts) {
            Ok(()) => Ok(value.to_owned()),
            Err(advice) => Err(format!("{noun} is {}; {advice}", self.show(value))),
        };
        match (given, &self.default) {
            (Some(value), _) => verdict("value", value),
            (None, _) if shown == Some(false) && !context.importing => Ok(self.fallback()),
            (None, Some(default)) => verdict("default", default),
            (None, None) if context.importing || shown.is_none() => Ok(self.placeholder()),
            (None, None) if self.validation.is_some() => verdict("value", ""),
            (None, None) => Ok(String::new()),
        }
    }

    pub(crate) fn fallback(&self) -> String {
        self.default.clone().unwrap_or_else(|| self.placeholder())
    }

    pub(crate) fn is_shown(&self, facts: Facts) -> Option<bool> {
        self.when.as_ref().map_or(Some(true), |when| when.holds(facts))
    }

    /// `value` as a message may quote it.
    pub(crate) fn show(&self, value: &str) -> String {
        const LONGEST: usize = 80;
        match value.char_indices().nth(LONGEST) {
            _ if self.secret => REDACTED.to_owned(),
            Some((cut, _)) => format!("{:?}...", &value[..cut]),
            None => format!("{value:?}"),
        }
    }

    /// Applies the rules in Terraform's order, and gives the advice of the first that fails.
    pub(crate) fn check_value(&self, value: &str, previous: Option<&str>, facts: Facts) -> Result<(), String> {
        self.check_choice(value, facts)?;
        match (&self.validation, self.r#type) {
            (Some(validation), ParameterType::String) => validation.check_text(value)?,
            (Some(validation), ParameterType::Number) => validation.check_number(value, previous, self.secret)?,
            (Some(_), ParameterType::Bool) if value != "true" && value != "false" => {
                return Err(self.r#type.advice().to_owned());
            }
            _ => {}
        }
        if self.r#type.accepts(value) { Ok(()) } else { Err(self.r#type.advice().to_owned()) }
    }

    fn check_choice(&self, value: &str, facts: Facts) -> Result<(), String> {
        if self.options.is_empty() {
            return Ok(());
        }
        let offered =
            self.options.iter().filter(|one| one.when.as_ref().and_then(|when| when.holds(facts)) != Some(false));
        let offered: Vec<_> = offered.map(|option| &option.value).collect();
        let chosen = match self.is_multi_select() {
            true => go_syntax::list(value).ok_or(ParameterType::List.advice())?,
            false => vec![value.to_owned()],
        };
        if chosen.iter().all(|choice| offered.contains(&choice)) {
            return Ok(());
        }
        if offered.is_empty() {
            return Err("no option is offered to this owner with these values".to_owned());
        }
        Err(format!("choose among the options {}", rules::some_of(offered.into_iter())))
    }
}

impl Validation {
    fn check_text(&self, value: &str) -> Result<(), String> {
        if self.regex.is_empty() || go_regex::compile(&self.regex)?.is_match(value) {
            return Ok(());
        }
        Err(format!("{} (it must match {})", self.error, self.regex))
    }

    fn check_number(&self, value: &str, previous: Option<&str>, secret: bool) -> Result<(), String> {
        let shown = |text: &str| if secret { REDACTED.to_owned() } else { text.to_owned() };
        let advice = |own: String| {
            if self.error.is_empty() {
                return own;
            }
            let bound = |bound: Option<i32>| bound.unwrap_or(0).to_string();
            self.error
                .replace("{min}", &bound(self.min))
                .replace("{max}", &bound(self.max))
                .replace("{value}", &shown(value))
        };
        let number: i64 = value.parse().map_err(|_| advice("use a whole number".to_owned()))?;
        if self.min.is_some_and(|min| number < min.into()) || self.max.is_some_and(|max| number > max.into()) {
            return Err(advice(match (self.min, self.max) {
                (Some(min), Some(max)) => format!("use {min} to {max}"),
                (Some(min), None) => format!("use {min} or more"),
                (None, max) => format!("use {} or less", max.unwrap_or_default()),
            }));
        }
        let Some(previous) = previous.and_then(|text| text.parse::<i64>().ok()) else { return Ok(()) };
        let last = shown(&previous.to_string());
        match self.monotonic {
            Some(Monotonic::Increasing) if number < previous => {
                Err(format!("it cannot decrease, so use {last} or more"))
            }
            Some(Monotonic::Decreasing) if number > previous => {
                Err(format!("it cannot increase, so use {last} or less"))
            }
            _ => Ok(()),
        }
    }
}
