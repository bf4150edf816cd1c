//! The condition under which a parameter or an option is offered.

use std::collections::BTreeMap;

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::native::{self, Native};

/// A condition on another parameter's value, on the owner's groups, or on both. All parts that are given must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "ParameterWhen")]
pub struct When {
    /// The name of another parameter. It needs `equals` or `oneOf`.
    pub parameter: Option<String>,
    /// The value that it must have, compared as text.
    #[serde(deserialize_with = "native::option")]
    #[schemars(with = "Option<Native>")]
    pub equals: Option<String>,
    /// The values of which it must have one, compared as text.
    #[serde(deserialize_with = "native::list")]
    #[schemars(with = "Option<Vec<Native>>")]
    pub one_of: Option<Vec<String>>,
    /// A group that the workspace's owner must be in.
    pub group: Option<String>,
}

/// What is known when a condition is weighed.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub values: &'a BTreeMap<String, String>,
    pub groups: Option<&'a [String]>,
}

impl When {
    /// Whether the condition holds, or `None` if that hangs on something not among `facts`.
    pub(crate) fn holds(&self, facts: Facts) -> Option<bool> {
        let by_value = self.parameter.as_ref().map_or(Some(true), |name| {
            let value = facts.values.get(name)?;
            let listed = self.one_of.as_ref().is_none_or(|values| values.contains(value));
            Some(listed && self.equals.as_ref().is_none_or(|wanted| wanted == value))
        });
        let by_group = self.group.as_ref().map_or(Some(true), |group| Some(facts.groups?.contains(group)));
        match (by_value, by_group) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            _ => by_value.and(by_group),
        }
    }

    pub(super) fn check(&self, path: &str, check: &mut Check) {
        let compares = self.equals.is_some() || self.one_of.is_some();
        match (self.parameter.is_some(), compares) {
            (true, false) => check.fail(path, "names a parameter but no value; give equals or oneOf"),
            (false, true) => check.fail(path, "gives a value but no parameter; give parameter"),
            (false, false) if self.group.is_none() => check.fail(path, "is empty; give parameter or group"),
            _ => {}
        }
        if self.one_of.as_ref().is_some_and(Vec::is_empty) {
            check.fail(&format!("{path}.oneOf"), "is empty, so it never holds; give at least one value");
        }
    }
}
