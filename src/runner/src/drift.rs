//! Declarations that change from one run to another, which Coder's form could not follow.

use std::collections::BTreeMap;

use pulumi_coder_model::Declarations;
use serde_json::{Value, json};

use crate::{Error, Result};

/// Each declaration by what people call it.
fn by_name(declarations: &Declarations) -> BTreeMap<String, Value> {
    let parameters = declarations.parameters.iter().map(|one| (format!("parameter {:?}", one.name), json!(one)));
    let presets = declarations.presets.iter().map(|one| (format!("preset {:?}", one.name), json!(one)));
    let accounts =
        declarations.external_auth.iter().map(|one| (format!("external auth {:?}", one.provider_id), json!(one)));
    let tags = declarations.tags.iter().map(|(name, value)| (format!("tag {name:?}"), json!(value)));
    parameters.chain(presets).chain(accounts).chain(tags).collect()
}

/// Fails if `declared` is not what the import `recorded`. `occasion` reads as "in this build".
pub(crate) fn refuse(recorded: &Declarations, declared: &Declarations, occasion: &str) -> Result<()> {
    let (recorded, declared) = (by_name(recorded), by_name(declared));
    let gone =
        recorded.keys().filter(|name| !declared.contains_key(*name)).map(|name| format!("{name} is not declared"));
    explain(changes(&recorded, &declared).chain(gone).collect(), occasion)
}

/// As [`refuse`], but a stop may leave declarations out: Coder keeps their values.
pub(crate) fn refuse_on_stop(recorded: &Declarations, declared: &Declarations) -> Result<()> {
    let (recorded, declared) = (by_name(recorded), by_name(declared));
    explain(changes(&recorded, &declared).collect(), "on stop")
}

fn changes<'a>(
    recorded: &'a BTreeMap<String, Value>,
    declared: &'a BTreeMap<String, Value>,
) -> impl Iterator<Item = String> + 'a {
    declared.iter().filter_map(|(name, now)| {
        let Some(before) = recorded.get(name) else { return Some(format!("{name} is new")) };
        let mut fields =
            [now, before].into_iter().filter_map(Value::as_object).flatten().map(|(field, _)| field.as_str());
        let field = fields.find(|field| now[field] != before[field]).unwrap_or("value");
        (now != before).then(|| format!("{name} has another {field}"))
    })
}

fn explain(differences: Vec<String>, occasion: &str) -> Result<()> {
    if differences.is_empty() {
        return Ok(());
    }
    Err(Error::Template(format!(
        "{} {occasion}. Coder's form is made once, at import, so declarations must not change with values, variables, the \
         owner or the workspace. Always declare them, and use `when` to show a parameter or an option only sometimes",
        differences.join(", and "),
    )))
}
