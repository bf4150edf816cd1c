//! The build context, from Coder's metadata to a program's config and back.

use pulumi_coder_model::{BuildContext, DEFAULT_URL, PrebuildStage, ProviderConfig, Transition};
use pulumi_coder_plugin::{Map, decode_config};
use pulumi_coder_protos::provisioner as wire;

fn claim() -> BuildContext {
    let mut context = BuildContext::from_metadata(&wire::Metadata {
        coder_url: "http://coder.example.com:3000".into(),
        workspace_transition: wire::WorkspaceTransition::Stop.into(),
        workspace_owner: "ada".into(),
        workspace_owner_name: "Ada L".into(),
        workspace_build_id: "b1".into(),
        workspace_owner_session_token: "session-secret".into(),
        workspace_owner_rbac_roles: vec![wire::Role { name: "member".into(), org_id: "o1".into() }],
        prebuilt_workspace_build_stage: wire::PrebuiltWorkspaceBuildStage::Claim.into(),
        running_agent_auth_tokens: vec![wire::RunningAgentAuthToken {
            agent_id: "a".into(),
            token: "agent-secret".into(),
        }],
        ..Default::default()
    });
    context.parameters.insert("cpus".into(), "2".into());
    context
}

#[test]
fn metadata_gaps_get_terraforms_defaults() {
    let context = claim();
    assert_eq!(
        (context.transition, context.prebuild, context.access_port()),
        (Transition::Stop, PrebuildStage::Claim, 3000)
    );
    assert_eq!([&context.owner.name, &context.owner.full_name, &context.workspace.name], ["ada", "Ada L", "default"]);
    let empty = BuildContext::from_metadata(&wire::Metadata::default());
    assert_eq!((empty.url.as_str(), empty.access_port(), &empty), (DEFAULT_URL, 443, &BuildContext::default()));
}

#[test]
fn secrets_are_listed_and_hidden_from_debug() {
    assert_eq!(claim().secrets(), ["session-secret", "agent-secret"]);
    assert!(!format!("{:?}", claim()).contains("-secret"));
}

#[test]
fn the_provider_reads_the_config_that_programs_are_given() {
    let config = claim().to_config();
    assert_eq!(config.secret_keys, ["coder:owner"]);
    let values: Map = config.values.into_iter().map(|(key, text)| (key.replace("coder:", ""), text.into())).collect();
    let decoded = decode_config::<ProviderConfig>(&values).unwrap();
    assert_eq!(decoded.faults, [""; 0]);
    let expected = BuildContext { running_agent_tokens: Default::default(), ..claim() };
    assert_eq!(decoded.value.apply_to(BuildContext::default()), expected);
}

#[test]
fn a_context_file_keeps_everything_and_refuses_a_misspelt_key() {
    assert_eq!(serde_json::from_str::<BuildContext>(&serde_json::to_string(&claim()).unwrap()).unwrap(), claim());
    let error = serde_json::from_str::<BuildContext>(r#"{"owner": {"emial": "a@example.com"}}"#).unwrap_err();
    assert!(error.to_string().contains("unknown field `emial`"));
}

#[test]
fn a_token_of_the_wrong_type_is_not_quoted() {
    for text in [r#"{"external_auth_tokens": "314159"}"#, r#"{"owner": {"session_token": 314159}}"#] {
        let error = serde_json::from_str::<BuildContext>(text).unwrap_err().to_string();
        assert!(error.starts_with("a secret is malformed or of the wrong type at line 1"), "{error}");
    }
}
