//! The parameter validation cases, put to the provider's binary as the engine puts them.

use std::{fs, process::Stdio};

use pulumi_coder_plugin::{from_deployment, from_struct, to_deployment, to_struct};
use pulumi_coder_tests::{binary, conformance};
use pulumi_rpc_protos::{
    CheckRequest, ConfigureRequest, CreateRequest, resource_provider_client::ResourceProviderClient,
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};

const URN: &str = "urn:pulumi:s::p::coder:index:Parameter::p";

/// The class of one of our messages.
fn class(message: &str, case: &Value) -> &'static str {
    let says = |words: &str| message.contains(words);
    let value = case["input"].as_str().or(case["default"].as_str()).unwrap_or_default();
    match () {
        () if says("an earlier entry has that") => "duplicate_option",
        () if says(": options[") => "option_wrong_type",
        () if says("choose among the options") => "not_an_option",
        () if says("does not apply to the type") => "rule_wrong_for_type",
        () if says("(it must match") => "regex_mismatch",
        () if says("it cannot decrease") => "must_not_decrease",
        () if says("it cannot increase") => "must_not_increase",
        () if says("; use a number") || says("; use a JSON list") => "value_wrong_type",
        // The author's message is all that these two show.
        () if value.parse::<i64>().is_ok() => "out_of_range",
        () => "not_an_integer",
    }
}

/// The parameter's outputs, or its first failure.
async fn outcome(port: &str, case: &Value) -> Result<Value, String> {
    let wire = |properties: Value| Some(to_struct(&from_deployment(&properties).unwrap()));
    let values = |key: &str| json!({ "p": case[key] }).to_string();
    let args = wire(json!({ "parameters": values("input"), "previousParameters": values("previous") }));
    let mut client = ResourceProviderClient::connect(format!("http://127.0.0.1:{port}")).await.unwrap();
    client.configure(ConfigureRequest { args, ..Default::default() }).await.unwrap();

    let options = case["options"].as_array().unwrap().iter().map(|value| json!({ "name": value, "value": value }));
    let news = wire(json!({
        "type": case["type"],
        "formType": case["form_type"],
        "default": case["default"],
        "options": options.collect::<Vec<_>>(),
        "validation": case["validation"],
    }));
    let checked =
        client.check(CheckRequest { urn: URN.into(), news, ..Default::default() }).await.unwrap().into_inner();
    if let Some(failure) = checked.failures.first() {
        return Err(failure.reason.clone());
    }
    let created =
        client.create(CreateRequest { urn: URN.into(), properties: checked.inputs, ..Default::default() }).await;
    Ok(to_deployment(&from_struct(created.unwrap().into_inner().properties.unwrap())))
}

#[tokio::test]
async fn all_cases_get_terraforms_verdict() {
    let Some(path) = conformance("parameter-validation.json") else { return };
    let data: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let cases = data["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 86);

    let mut command = Command::new(binary("pulumi-resource-coder"));
    let mut plugin = command.env_clear().stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let port = BufReader::new(plugin.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    for case in cases {
        let expected = &case["expect"];
        match outcome(&port, case).await {
            Ok(outputs) => {
                assert_eq!(json!({ "value": outputs["value"], "optional": outputs["optional"] }), *expected, "{case}")
            }
            Err(message) => {
                assert_eq!(expected["error"], class(&message, case), "{case}: {message}");
                assert!(
                    message.contains(expected["message_contains"].as_str().unwrap_or_default()),
                    "{case}: {message}"
                );
            }
        }
    }
}
