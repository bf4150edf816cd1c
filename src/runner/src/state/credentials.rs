//! Bringing providers' settings up to date without running an update, for a delete after a credential was rotated.

use std::collections::BTreeMap;

use pulumi_coder_bridge::Stack;
use pulumi_coder_plugin::to_deployment;
use serde_json::Value;

use super::{Deployment, Resource, State};

/// Inputs that choose the plugin. They are no setting of the provider's, and stay as they are.
const PLUGIN_INPUTS: [&str; 3] = ["version", "pluginDownloadURL", "__internal"];
/// A shorter value would turn up inside other settings by chance, so it counts only as a whole setting.
const SHORTEST_PART: usize = 8;

impl State {
    /// Records which variables' values stand in a provider's settings. The state holds those values already.
    pub(crate) fn note_provider_variables(&mut self, variables: &BTreeMap<String, String>) {
        let candidates = variables.iter().chain(&self.header.provider_variables);
        let mut found = BTreeMap::new();
        for (name, value) in candidates.filter(|(_, value)| !value.is_empty()) {
            self.deployment.edit_provider_texts(&mut |text| {
                if holds(text, value) {
                    found.entry(name.clone()).or_insert_with(|| value.clone());
                }
            });
        }
        self.header.provider_variables = found;
    }

    /// Puts the variables' present values where their recorded ones stand. Returns whether anything changed.
    pub(crate) fn rotate_variables(&mut self, variables: &BTreeMap<String, String>) -> bool {
        let mut changed = false;
        for (name, old) in &mut self.header.provider_variables {
            if let Some(new) = variables.get(name).filter(|&new| new != old && !new.is_empty()) {
                self.deployment.edit_provider_texts(&mut |text| {
                    if holds(text, old) {
                        *text = text.replace(old.as_str(), new);
                        changed = true;
                    }
                });
                old.clone_from(new);
            }
        }
        changed
    }
}

fn holds(text: &str, value: &str) -> bool {
    text == value || value.len() >= SHORTEST_PART && text.contains(value)
}

impl Deployment {
    /// Whether any provider has settings that could have gone stale.
    pub(crate) fn has_provider_settings(&self) -> bool {
        let providers = self.resources().filter(|resource| resource.provider_package().is_some());
        providers.filter_map(|provider| provider.0["inputs"].as_object()).flatten().any(|(key, _)| is_setting(key))
    }

    /// Takes over the settings that a preview gave the program's own providers. Returns whether anything changed.
    pub(crate) fn adopt_provider_settings(&mut self, previewed: &Stack) -> bool {
        let mut changed = false;
        for provider in self.providers_mut() {
            let fresh = previewed.resources.iter().find(|fresh| provider["urn"] == fresh.urn.as_str());
            let Some(mut inputs) = fresh.map(|fresh| fresh.inputs.clone()) else { continue };
            inputs.retain(|key, value| is_setting(key) && !value.contains_unknown());
            if let (Value::Object(fresh), Some(stored)) = (to_deployment(&inputs), provider["inputs"].as_object_mut()) {
                for (key, value) in fresh {
                    changed |= stored.insert(key, value.clone()) != Some(value);
                }
            }
        }
        changed
    }

    /// Gives the default providers the text settings in `config`, whose keys read `aws:region`. Returns whether any changed.
    pub(crate) fn adopt_provider_config(&mut self, config: &BTreeMap<String, Value>) -> bool {
        let mut changed = false;
        for provider in self.providers_mut().filter(|provider| Resource(provider).name().starts_with("default")) {
            let prefix = format!("{}:", Resource(provider).provider_package().unwrap_or_default());
            let Some(stored) = provider["inputs"].as_object_mut() else { continue };
            for (key, value) in config.iter().filter(|(_, value)| value.is_string()) {
                if let Some(key) = key.strip_prefix(&prefix) {
                    changed |= stored.insert(key.to_owned(), value.clone()).as_ref() != Some(value);
                }
            }
        }
        changed
    }

    fn providers_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.resources.iter_mut().filter(|resource| Resource(resource).provider_package().is_some())
    }

    fn edit_provider_texts(&mut self, edit: &mut impl FnMut(&mut String)) {
        for provider in self.providers_mut() {
            let inputs = provider.get_mut("inputs").and_then(Value::as_object_mut).into_iter().flatten();
            inputs.filter(|(key, _)| is_setting(key)).for_each(|(_, value)| edit_texts(value, edit));
        }
    }
}

fn is_setting(key: &str) -> bool {
    !PLUGIN_INPUTS.contains(&key)
}

/// Calls `edit` on every text in `value`, those inside secrets included.
fn edit_texts(value: &mut Value, edit: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => edit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| edit_texts(item, edit)),
        Value::Object(fields) => {
            match fields.get("plaintext").and_then(|text| serde_json::from_str(text.as_str()?).ok()) {
                Some(mut inner) => {
                    edit_texts(&mut inner, edit);
                    fields["plaintext"] = inner.to_string().into();
                }
                None => fields.values_mut().for_each(|field| edit_texts(field, edit)),
            }
        }
        _ => {}
    }
}
