//! A question in the workspace form, and the rules on its declaration.

mod value;
mod when;

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use when::Facts;
pub use when::When;

use crate::{
    go_regex, go_syntax,
    native::{self, Native},
    rules::{self, Rules, words},
};

words! {
    /// What a parameter's text must parse as.
    #[derive(Default)]
    ParameterType {
        #[default]
        String = "string",
        Number = "number",
        Bool = "bool",
        List = "list(string)",
    }
}

words! {
    /// The control that the form shows.
    FormType {
        Radio = "radio",
        Dropdown = "dropdown",
        Input = "input",
        Textarea = "textarea",
        Slider = "slider",
        Checkbox = "checkbox",
        Switch = "switch",
        TagSelect = "tag-select",
        MultiSelect = "multi-select",
    }
}

words! {
    /// The one direction in which a number may move between builds.
    Monotonic {
        Increasing = "increasing",
        Decreasing = "decreasing",
    }
}

/// A question that users answer when they create or update a workspace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Parameter {
    /// The name under which Coder stores the value. It is the logical name if this is not set.
    pub name: String,
    /// The label in the form.
    pub display_name: String,
    /// Markdown under the label.
    pub description: String,
    /// What the value's text must parse as. A list is a JSON array of strings.
    pub r#type: ParameterType,
    /// The control in the form. It must suit `type`, and whether there are `options`.
    pub form_type: Option<FormType>,
    /// Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`.
    pub styling: String,
    /// Lets users change the value after the workspace is created.
    pub mutable: bool,
    /// Returns the value to its default at each build. It needs `mutable` and `default`.
    pub ephemeral: bool,
    /// The value when none is given, as text or as a number, boolean or list. Without one, the parameter is required.
    #[serde(deserialize_with = "native::option")]
    #[schemars(with = "Option<Native>")]
    pub default: Option<String>,
    /// An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`.
    pub icon: String,
    /// The parameter's place in the form, lowest first.
    pub order: i32,
    /// The only values allowed.
    pub options: Vec<ParameterOption>,
    /// Rules that the value must meet.
    pub validation: Option<Validation>,
    /// Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores it as plain text.
    pub secret: bool,
    /// Shows the parameter only when this holds. Otherwise it reads as its default, or as a placeholder.
    pub when: Option<When>,
}

impl Default for Parameter {
    fn default() -> Self {
        Self {
            name: String::new(),
            display_name: String::new(),
            description: String::new(),
            r#type: ParameterType::String,
            form_type: None,
            styling: "{}".to_owned(),
            mutable: false,
            ephemeral: false,
            default: None,
            icon: String::new(),
            order: 0,
            options: Vec::new(),
            validation: None,
            secret: false,
            when: None,
        }
    }
}

/// One value that a parameter allows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ParameterOption {
    /// The label in the form.
    pub name: String,
    /// The value, as text.
    pub value: String,
    /// More about the option.
    #[serde(default)]
    pub description: String,
    /// An icon's URL, or the path of one of Coder's own.
    #[serde(default)]
    pub icon: String,
    /// Offers the option only when this holds.
    pub when: Option<When>,
}

/// Rules that a parameter's value must meet. With any of them, a number must be whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "ParameterValidation")]
pub struct Validation {
    /// The lowest number allowed.
    pub min: Option<i32>,
    /// The highest number allowed.
    pub max: Option<i32>,
    /// The one direction in which a number may move between builds.
    pub monotonic: Option<Monotonic>,
    /// A pattern in Go's syntax that must match somewhere in a string. It needs `error`.
    pub regex: String,
    /// What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in.
    pub error: String,
}

impl ParameterType {
    /// Whether `text` parses as this type.
    pub fn accepts(self, text: &str) -> bool {
        match self {
            Self::String => true,
            Self::Number => go_syntax::is_float(text),
            Self::Bool => go_syntax::is_bool(text),
            Self::List => go_syntax::list(text).is_some(),
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::String => "use a string",
            Self::Number => "use a number",
            Self::Bool => "use true or false",
            Self::List => r#"use a JSON list of strings, such as ["a","b"]"#,
        }
    }
}

impl Parameter {
    /// The control that the form shows: `form_type`, or else the usual one.
    pub fn resolved_form_type(&self) -> FormType {
        self.form_type.unwrap_or(self.form_types()[0])
    }

    /// The controls that suit the parameter, the usual one first.
    fn form_types(&self) -> &'static [FormType] {
        use FormType::*;
        match (self.r#type, self.options.is_empty()) {
            (ParameterType::List, false) => &[Radio, MultiSelect],
            (_, false) => &[Radio, Dropdown],
            (ParameterType::String, true) => &[Input, Textarea],
            (ParameterType::Number, true) => &[Input, Slider],
            (ParameterType::Bool, true) => &[Checkbox, Switch],
            (ParameterType::List, true) => &[TagSelect],
        }
    }

    fn is_multi_select(&self) -> bool {
        self.form_type == Some(FormType::MultiSelect)
    }

    fn check_options(&self, check: &mut Check) {
        rules::unique(check, "options", "name", self.options.iter().map(|option| &option.name));
        rules::unique(check, "options", "value", self.options.iter().map(|option| &option.value));
        let typed = !self.is_multi_select() && check.is_known("formType");
        for (index, option) in self.options.iter().enumerate() {
            if typed && !self.r#type.accepts(&option.value) {
                check.reject(&format!("options[{index}].value"), &option.value, self.r#type.advice());
            }
            rules::url(check, &format!("options[{index}].icon"), &option.icon);
            if let Some(when) = &option.when {
                when.check(&format!("options[{index}].when"), check);
            }
        }
    }
}

impl Validation {
    fn check(&self, kind: ParameterType, check: &mut Check) {
        rules::conflicts(check, "validation.regex", &["validation.min", "validation.max", "validation.monotonic"]);
        for (path, set, needs) in [
            ("validation.min", self.min.is_some(), ParameterType::Number),
            ("validation.max", self.max.is_some(), ParameterType::Number),
            ("validation.monotonic", self.monotonic.is_some(), ParameterType::Number),
            ("validation.regex", !self.regex.is_empty(), ParameterType::String),
        ] {
            if set && kind != needs && check.is_known("type") {
                check.fail(path, format!("does not apply to the type {kind}; remove it, or use the type {needs}"));
            }
        }
        if self.regex.is_empty() {
            return;
        }
        if let Err(fault) = go_regex::compile(&self.regex) {
            check.reject("validation.regex", &self.regex, format!("use Go's syntax ({fault})"));
        }
        if self.error.is_empty() {
            check.fail("validation.error", "is missing; with a regex, say what users should enter");
        }
    }
}

impl Rules for Parameter {
    const NAME: &'static str = "Parameter";
    const NOUN: &'static str = "parameter";

    fn check(&self, check: &mut Check) {
        if check.is_given("name") {
            rules::not_empty(check, "name", &self.name);
        }
        let shown =
            ["name", "displayName", "description", "styling", "default", "icon", "options", "validation", "when"];
        rules::public(check, &shown);
        rules::url(check, "icon", &self.icon);
        if self.ephemeral && !self.mutable && check.is_known("mutable") {
            check.fail("ephemeral", "needs mutable; set that too");
        }
        if self.ephemeral && self.default.is_none() {
            check.fail("ephemeral", "needs a default to return to; give one");
        }
        let (form, suitable) = (self.resolved_form_type(), self.form_types());
        if !suitable.contains(&form) && check.is_known("type") && !check.is_placeholder("options") {
            let with = if self.options.is_empty() { "without" } else { "with" };
            let names: Vec<_> = suitable.iter().map(|form| form.as_str()).collect();
            check.reject("formType", form, format!("for a {} {with} options use {}", self.r#type, names.join(" or ")));
        }
        self.check_options(check);
        if let Some(validation) = &self.validation {
            validation.check(self.r#type, check);
        }
        if let Some(when) = &self.when {
            when.check("when", check);
        }
    }
}
