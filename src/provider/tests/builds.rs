//! How resources follow the build context, driven over gRPC as the engine drives them.

#![allow(clippy::unwrap_used)]

use std::result::Result;

use pulumi_coder_model::BuildContext;
use pulumi_coder_plugin::{Attached, Map, Value, from_struct, to_struct};
use pulumi_rpc_protos::{resource_provider_client::ResourceProviderClient, *};
use serde_json::{Value as Json, json};
use tokio::sync::watch;

/// One resource in one workspace.
struct Subject {
    _attached: Attached,
    client: ResourceProviderClient<tonic::transport::Channel>,
    context: watch::Sender<BuildContext>,
    urn: String,
    /// Its id, inputs and outputs.
    state: Option<(String, Map, Map)>,
}

fn map(json: Json) -> Map {
    pulumi_coder_plugin::from_deployment(&json).unwrap()
}

impl Subject {
    async fn new(kind: &str, name: &str, config: Json) -> Self {
        let (context, receiver) = watch::channel(BuildContext::default());
        let attached = pulumi_coder_provider::attach(receiver).unwrap();
        let mut client =
            ResourceProviderClient::connect(format!("http://127.0.0.1:{}", attached.port())).await.unwrap();
        client.configure(ConfigureRequest { args: Some(to_struct(&map(config))), ..Default::default() }).await.unwrap();
        let urn = format!("urn:pulumi:s::p::coder:index:{kind}::{name}");
        Self { _attached: attached, client, context, urn, state: None }
    }

    /// Refreshes and deploys or previews. Gives whether anything changed and the outputs, or else the failures.
    async fn build(&mut self, context: Json, inputs: Json, preview: bool) -> Result<(bool, Map), Vec<String>> {
        self.context.send_replace(serde_json::from_value(context).unwrap());
        let (urn, news) = (self.urn.clone(), Some(to_struct(&map(inputs))));
        let checked = self.client.check(CheckRequest { urn: urn.clone(), news, ..Default::default() }).await;
        let CheckResponse { inputs: news, failures } = checked.unwrap().into_inner();
        if !failures.is_empty() {
            return Err(failures.into_iter().map(|failure| failure.reason).collect());
        }
        let (id, outputs) = match self.state.clone() {
            None => {
                let request = CreateRequest { urn, properties: news.clone(), preview, ..Default::default() };
                let created = self.client.create(request).await.unwrap().into_inner();
                (created.id, created.properties)
            }
            Some((id, inputs, outputs)) => {
                let (old_inputs, olds) = (Some(to_struct(&inputs)), Some(to_struct(&outputs)));
                let read = ReadRequest { id: id.clone(), urn, inputs: old_inputs.clone(), properties: olds.clone() };
                assert_eq!(self.client.read(read.clone()).await.unwrap().into_inner().properties, olds);
                let diff =
                    DiffRequest { id, urn: read.urn, olds, news: news.clone(), old_inputs, ..Default::default() };
                let changes = self.client.diff(diff.clone()).await.unwrap().into_inner();
                assert_eq!(changes.replaces, [""; 0]);
                if changes.diffs.is_empty() {
                    return Ok((false, outputs));
                }
                let DiffRequest { id, urn, olds, news, old_inputs, .. } = diff;
                let update =
                    UpdateRequest { id: id.clone(), urn, olds, news, old_inputs, preview, ..Default::default() };
                (id, self.client.update(update).await.unwrap().into_inner().properties)
            }
        };
        let outputs = from_struct(outputs.unwrap());
        if !preview {
            self.state = Some((id, from_struct(news.unwrap()), outputs.clone()));
        }
        Ok((true, outputs))
    }
}

fn linux() -> Json {
    json!({ "os": "linux", "arch": "amd64" })
}

#[tokio::test]
async fn the_token_changes_on_each_new_start_but_a_claim() {
    let mut agent = Subject::new("Agent", "main", json!({})).await;
    let mut token = Value::Null;
    for (transition, build, prebuild, rotates, changes) in [
        ("start", "1", "create", true, true),
        ("start", "2", "claim", false, true),
        ("start", "2", "none", false, false),
        ("start", "3", "none", true, true),
        ("stop", "4", "none", false, true),
        ("start", "", "none", true, true),
        ("start", "", "none", false, false),
        ("stop", "", "none", false, true),
        ("start", "", "none", true, true),
    ] {
        let context = json!({ "transition": transition, "prebuild": prebuild, "workspace": { "build_id": build } });
        let (_, planned) = agent.build(context.clone(), linux(), true).await.unwrap();
        let (changed, outputs) = agent.build(context.clone(), linux(), false).await.unwrap();
        assert_eq!((outputs["token"] != token, changed), (rotates, changes), "{context}");
        assert_eq!(planned["token"], if rotates { Value::secret(Value::Unknown) } else { token });
        assert_eq!(planned["initScript"], outputs["initScript"]);
        assert!(outputs["token"].contains_secret() && !outputs["initScript"].contains_secret());
        token = outputs["token"].clone();
    }
}

#[tokio::test]
async fn the_init_script_follows_inputs_and_url_in_place() {
    let script = async |agent: &mut Subject, url: &str, inputs: Json| {
        let outputs = agent.build(json!({ "url": url }), inputs, false).await.unwrap().1;
        outputs["initScript"].as_str().unwrap().to_owned()
    };
    let mut agent = Subject::new("Agent", "main", json!({})).await;
    assert!(script(&mut agent, "https://a.example.com/path", linux()).await.contains("\"https://a.example.com/\""));
    assert!(script(&mut agent, "http://b.example.com:81", linux()).await.contains("\"http://b.example.com:81/\""));
    let windows = json!({ "os": "windows", "arch": "arm64", "auth": "azure-instance-identity" });
    assert!(script(&mut agent, "", windows).await.contains("coder-windows-arm64.exe"));

    let mut explicit = Subject::new("Agent", "main", json!({ "url": "http://inside.example.com" })).await;
    assert!(script(&mut explicit, "https://a.example.com", linux()).await.contains("\"http://inside.example.com/\""));
}

#[tokio::test]
async fn an_agents_name_url_and_inputs_are_refused_together() {
    let mut agent = Subject::new("Agent", "my_agent", json!({})).await;
    let failures =
        agent.build(json!({ "url": "coder.example.com" }), json!({ "os": "linux" }), true).await.unwrap_err();
    let starts = ["arch is missing", "Coder does not take that name", "Coder's URL (coder:url) is not valid"];
    assert_eq!(failures.len(), starts.len(), "{failures:?}");
    for (failure, start) in failures.iter().zip(starts) {
        assert!(failure.starts_with(&format!("agent \"my_agent\": {start}")), "{failure}");
    }
}

#[tokio::test]
async fn a_parameter_takes_its_logical_name_and_follows_each_builds_value() {
    let mut parameter = Subject::new("Parameter", "cpus", json!({})).await;
    let inputs = json!({ "type": "number", "default": 2, "validation": { "max": 8, "error": "At most {max}." } });
    let given = |value: i32| json!({ "parameters": { "cpus": value } });
    for (context, changes, value) in [(json!({}), true, "2"), (given(2), false, "2"), (given(4), true, "4")] {
        let (changed, outputs) = parameter.build(context, inputs.clone(), false).await.unwrap();
        assert_eq!((changed, &outputs["value"]), (changes, &value.into()));
        let computed = ["name", "default", "formType", "optional"].map(|name| outputs[name].clone());
        assert_eq!(computed, ["cpus".into(), "2".into(), "input".into(), true.into()]);
    }
    let failures = parameter.build(given(9), inputs, false).await.unwrap_err();
    assert_eq!(failures, ["parameter \"cpus\": value is \"9\"; At most 8."]);
}

#[tokio::test]
async fn a_secret_parameter_and_an_access_token_are_secret_in_plan_and_state() {
    let mut parameter = Subject::new("Parameter", "key", json!({})).await;
    let mut auth = Subject::new("ExternalAuth", "git", json!({})).await;
    for (value, preview) in [("first", true), ("first", false), ("second", true), ("second", false)] {
        let context = json!({ "parameters": { "key": value }, "external_auth_tokens": { "github": value } });
        let parameter = parameter.build(context.clone(), json!({ "secret": true }), preview).await.unwrap().1;
        let auth = auth.build(context, json!({ "providerId": "github" }), preview).await.unwrap().1;
        assert_eq!([&parameter["value"], &auth["accessToken"]], [&Value::secret(value); 2]);
    }
}

#[tokio::test]
async fn functions_report_the_context() {
    let mut subject = Subject::new("Agent", "main", json!({})).await;
    let context = json!({ "transition": "stop", "prebuild": "create", "url": "http://c.example.com",
        "owner": { "session_token": "hunter2", "rbac_roles": [{ "name": "member", "org_id": "o" }] } });
    subject.context.send_replace(serde_json::from_value(context).unwrap());
    let mut invoke = async |name: &str| {
        let reply = subject.client.invoke(InvokeRequest { tok: format!("coder:index:{name}"), args: None }).await;
        from_struct(reply.unwrap().into_inner().r#return.unwrap())
    };
    let workspace = invoke("getWorkspace").await;
    assert_eq!(
        ["startCount", "prebuildCount", "accessPort"].map(|name| workspace[name].clone()),
        [0, 1, 80].map(Value::from)
    );
    let owner = invoke("getWorkspaceOwner").await;
    assert_eq!(owner["sessionToken"], Value::secret("hunter2"));
    assert_eq!(owner["rbacRoles"], json!([{ "name": "member", "orgId": "o" }]).into());
    let machine = invoke("getProvisioner").await;
    let inputs = pulumi_coder_plugin::to_deployment(&machine);
    assert!(subject.build(json!({}), inputs, true).await.is_ok(), "an agent takes the provisioner's os and arch");
}
