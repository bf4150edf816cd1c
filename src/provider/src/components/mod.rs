//! The parts that nearly every template has, written once for all languages.

mod code_server;
mod coder_login;
mod dotfiles;
mod git_clone;
mod jetbrains;
mod shell;

pub(crate) use code_server::CodeServer;
pub(crate) use coder_login::CoderLogin;
pub(crate) use dotfiles::Dotfiles;
pub(crate) use git_clone::GitClone;
pub(crate) use jetbrains::JetBrains;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use pulumi_coder_model::{Parameter, Rules};
use pulumi_coder_plugin::{Call, Child, Error, Result, Value};

use crate::Coder;

/// A child of the type `T` on the component's agent.
fn on_agent<T: Rules>(name: impl Into<String>, agent_id: &str) -> Child {
    Child::new(T::NAME, name).derive("agentId", agent_id, &["agentId"])
}

/// A child that asks users for `parameter`, and their answer in this build.
///
/// `sources` are the component's inputs that the declaration was made from.
fn ask(coder: &Coder, call: &Call, parameter: &Parameter, sources: &'static [&'static str]) -> Result<(Child, String)> {
    let value = parameter.resolve(&coder.context());
    let value = value.map_err(|problem| Error::new(format!("parameter {:?}: {problem}", parameter.name)))?;
    let inputs = Value::from(serde_json::to_value(parameter)?);
    let inputs = inputs.as_object().into_iter().flatten().filter(|(_, input)| !input.is_null());
    let child = Child::new(Parameter::NAME, call.urn().name());
    Ok((inputs.fold(child, |child, (name, input)| child.derive(name, input.clone(), sources)), value))
}

/// `text` as the value of a URL's query parameter.
fn query_value(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/').remove(b':');
    utf8_percent_encode(text, RESERVED).to_string()
}
