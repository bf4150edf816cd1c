//! A typed resource, driven over gRPC as the engine drives it.

#![allow(clippy::unwrap_used)]

mod toy;

use prost::Message;
use pulumi_coder_plugin::UNKNOWN;
use pulumi_rpc_protos::{property_diff::Kind, *};
use serde_json::{Value as Json, json};
use toy::*;

async fn check(inputs: Json) -> (Json, Vec<String>) {
    let (attached, _) = serve();
    let request = CheckRequest { urn: URN.into(), news: wire(inputs), ..Default::default() };
    let reply = configured(&attached, json!({})).await.check(request).await.unwrap().into_inner();
    assert!(reply.failures.iter().all(|failure| failure.property.is_empty()), "the engine would print the value");
    (read(reply.inputs), reply.failures.into_iter().map(|failure| failure.reason).collect())
}

async fn diff(old: Json, new: Json) -> DiffResponse {
    let (attached, _) = serve();
    let request = DiffRequest { urn: URN.into(), old_inputs: wire(old), news: wire(new), ..Default::default() };
    configured(&attached, json!({})).await.diff(request).await.unwrap().into_inner()
}

fn create(inputs: Json) -> CreateRequest {
    CreateRequest { urn: URN.into(), properties: wire(inputs), ..Default::default() }
}

#[test]
fn the_schema_follows_from_the_structs() {
    let schema = package().schema();
    let resource = &schema["resources"]["toy:index:Crate"];
    let inputs = &resource["inputProperties"];
    assert_eq!(resource["description"], "A box of things.");
    assert_eq!(resource["requiredInputs"], json!(["shortName"]));
    assert_eq!(resource["required"], json!(["shortName", "size", "parts", "labels", "regions", "updates"]));
    assert_eq!(inputs["size"], json!({ "type": "integer", "description": "How big it is. Defaults to `2`." }));
    assert_eq!(
        (&inputs["shortName"]["willReplaceOnChanges"], &inputs["password"]["secret"]),
        (&json!(true), &json!(true))
    );
    assert_eq!(inputs["content"]["$ref"], "pulumi.json#/Asset");
    assert_eq!(inputs["parts"]["items"]["$ref"], "#/types/toy:index:Part");
    assert_eq!(schema["types"]["toy:index:Part"]["properties"]["colour"]["description"], "One of `red`, `blue`.");
    assert!(inputs.get("nameLength").is_none() && resource["properties"].get("nameLength").is_some());
}

#[tokio::test]
async fn every_fault_is_reported_at_once_with_its_path() {
    let parts = json!([{ "weight": 0 }, { "weight": 1.5, "colour": "green" }, { "weight": secret(-4321) }]);
    let place = json!({ "shelf": 1, "floor": "x" });
    let (_, failures) =
        check(json!({ "short_name": "a", "parts": parts, "place": place, "labels": { "a.b": [] } })).await;
    let expected = [
        "shortName is missing; give a string",
        "parts[1].weight is 1.5; use a whole number from -2147483648 to 2147483647",
        "parts[1].colour is \"green\"; use one of red, blue",
        "labels[\"a.b\"] is []; use a string",
        "place has 2 properties; give one of shelf, floor",
        "short_name is not a property; use shortName",
        "parts[0].weight is 0; use 1 or more",
        "parts[2].weight is [secret]; use 1 or more",
    ];
    assert_eq!(failures, expected.map(|failure| format!("crate \"big\": {failure}")));
}

#[tokio::test]
async fn an_unknown_skips_only_the_rules_that_need_it() {
    let parts = json!([{ "weight": UNKNOWN }, UNKNOWN, { "weight": 0, "colour": secret(UNKNOWN) }]);
    let (_, failures) =
        check(json!({ "shortName": UNKNOWN, "parts": parts, "place": UNKNOWN, "content": UNKNOWN })).await;
    assert_eq!(failures, ["crate \"big\": parts[2].weight is 0; use 1 or more"]);
}

#[tokio::test]
async fn checked_inputs_gain_computed_values_and_secrecy_but_no_defaults() {
    let (inputs, _) = check(json!({ "shortName": "abc", "password": "hunter2", "place": null })).await;
    assert_eq!(inputs, json!({ "nameLength": 3, "password": secret("hunter2"), "shortName": "abc" }));
}

#[tokio::test]
async fn outputs_have_defaults_and_keep_secrets_where_they_were() {
    let (attached, _) = serve();
    let mut client = configured(&attached, json!({ "regions": r#"["eu"]"#, "version": "1.2.3" })).await;
    let inputs =
        json!({ "shortName": "a", "labels": { "port": 80, "key": secret("k3y") }, "parts": [{ "weight": "5" }] });
    let mut expected = json!({
        "shortName": "a", "size": 2, "labels": { "port": "80", "key": secret("k3y") }, "parts": [{ "weight": 5 }],
        "regions": ["eu"], "updates": 0,
    });
    assert_eq!(read(client.create(create(inputs.clone())).await.unwrap().into_inner().properties), expected);

    let (urn, olds) = (URN.into(), wire(expected.clone()));
    let update = UpdateRequest { urn, olds, news: wire(inputs.clone()), preview: true, ..Default::default() };
    expected["updates"] = UNKNOWN.into();
    assert_eq!(read(client.update(update).await.unwrap().into_inner().properties), expected);

    let planned = client.create(CreateRequest { preview: true, ..create(inputs) }).await.unwrap().into_inner();
    expected["regions"] = UNKNOWN.into();
    assert_eq!((planned.id.as_str(), read(planned.properties)), ("", expected));
}

#[tokio::test]
async fn a_diff_names_each_change_and_whether_it_replaces() {
    let asset = |hash: &str, text: Json| json!({ "4dabf18193072939515e22adb298388d": "c44067f5952c0a294b673a41bacd8c17", "hash": hash, "text": text });
    let old = json!({ "shortName": "a", "labels": { "x": "1" }, "content": asset("h1", Json::Null) });
    let same = json!({ "shortName": "a", "labels": { "x": 1 }, "content": asset("h1", "text".into()), "size": 2 });
    assert_eq!(diff(old.clone(), same).await.changes(), diff_response::DiffChanges::DiffNone);

    let changed =
        diff(old, json!({ "shortName": UNKNOWN, "labels": { "y": "1" }, "content": asset("h2", Json::Null) })).await;
    let kinds: Vec<_> = changed.detailed_diff.iter().map(|(path, change)| (path.as_str(), change.kind())).collect();
    let replaced = Kind::UpdateReplace;
    assert_eq!(
        kinds,
        [("content", replaced), ("labels.x", Kind::Delete), ("labels.y", Kind::Add), ("shortName", replaced)]
    );
    assert_eq!(changed.replaces, ["content", "shortName"]);
    assert!(changed.delete_before_replace);
}

#[tokio::test]
async fn a_value_that_becomes_secret_is_resealed_without_touching_the_resource() {
    let (old, new) = (json!({ "shortName": "abc" }), json!({ "shortName": secret("abc") }));
    let changes = diff(old.clone(), new.clone()).await;
    assert_eq!((changes.diffs, changes.replaces), (vec!["shortName".to_owned()], vec![]));

    let (attached, _) = serve();
    let olds = wire(json!({ "regions": [], "updates": 3 }));
    let update = UpdateRequest { urn: URN.into(), olds, old_inputs: wire(old), news: wire(new), ..Default::default() };
    let outputs = read(configured(&attached, json!({})).await.update(update).await.unwrap().into_inner().properties);
    assert_eq!((&outputs["shortName"], &outputs["updates"]), (&secret("abc"), &json!(3)));
}

#[tokio::test]
async fn read_refreshes_reports_loss_and_imports() {
    let (attached, _) = serve();
    let mut client = configured(&attached, json!({})).await;
    let stored = json!({ "shortName": secret("abc"), "labels": { "key": secret("k3y") } });
    let request = |id: &str, state: &Json| ReadRequest {
        id: id.into(),
        urn: URN.into(),
        inputs: wire(state.clone()),
        properties: wire(state.clone()),
    };
    let refreshed = read(client.read(request("id", &stored)).await.unwrap().into_inner().inputs);
    assert_eq!(
        refreshed,
        json!({ "shortName": secret("abc"), "labels": secret(json!({ "drifted": "yes", "key": "k3y" })) })
    );
    assert_eq!(client.read(request("gone", &stored)).await.unwrap().into_inner().id, "");
    let imported = client.read(request("found", &json!({}))).await.unwrap().into_inner();
    assert_eq!(
        (read(imported.inputs), &read(imported.properties)["updates"]),
        (json!({ "shortName": "found" }), &json!(7))
    );
}

#[tokio::test]
async fn an_error_never_shows_a_secret_input() {
    let (attached, _) = serve();
    let request = create(json!({ "shortName": "leaky", "password": "hunter2" }));
    let status = configured(&attached, json!({})).await.create(request).await.unwrap_err();
    assert_eq!(status.message(), "refused Some(\"[secret]\")");
}

#[derive(Message)]
struct Details {
    #[prost(message, repeated, tag = "3")]
    details: Vec<prost_types::Any>,
}

#[tokio::test]
async fn a_timeout_cancels_the_work_and_reports_what_exists() {
    let (attached, _events) = serve();
    let request = CreateRequest { timeout: 0.01, ..create(json!({ "shortName": "slow" })) };
    let status = configured(&attached, json!({})).await.create(request).await.unwrap_err();
    assert!(status.message().starts_with("timed out after 10ms"), "{status}");
    let partial =
        ErrorResourceInitFailed::decode(&*Details::decode(status.details()).unwrap().details[0].value).unwrap();
    assert_eq!((partial.id.as_str(), &read(partial.properties)["shortName"]), ("half", &json!("slow")));
}

#[tokio::test]
async fn cancel_and_hanging_up_both_let_the_work_finish_cleanly() {
    let (attached, mut events) = serve();
    let (mut first, second) = (configured(&attached, json!({})).await, configured(&attached, json!({})).await);
    let start =
        |mut client: Client| tokio::spawn(async move { client.create(create(json!({ "shortName": "slow" }))).await });

    let cancelled = start(first.clone());
    assert_eq!(events.recv().await, Some("began"));
    first.cancel(()).await.unwrap();
    assert_eq!(cancelled.await.unwrap().unwrap_err().message(), "cancelled");
    assert_eq!(events.recv().await, Some("ended"));

    let abandoned = start(second);
    assert_eq!(events.recv().await, Some("began"));
    abandoned.abort();
    assert_eq!(events.recv().await, Some("ended"));
}

#[tokio::test]
async fn each_connection_has_its_own_config_and_a_redial_takes_the_only_one() {
    let (attached, _) = serve();
    let regions = async |client: &mut Client| {
        let created = client.create(create(json!({ "shortName": "a" }))).await;
        created.map(|reply| read(reply.into_inner().properties)["regions"].clone())
    };
    let mut europe = configured(&attached, json!({ "regions": ["eu"] })).await;
    configured(&attached, json!({ "regions": ["eu"], "version": "0.9.0" })).await;
    assert_eq!(regions(&mut dial(&attached).await).await.unwrap(), json!(["eu"]));

    let mut asia = configured(&attached, json!({ "regions": ["ap"] })).await;
    assert_eq!(
        (regions(&mut europe).await.unwrap(), regions(&mut asia).await.unwrap()),
        (json!(["eu"]), json!(["ap"]))
    );
    assert!(regions(&mut dial(&attached).await).await.unwrap_err().message().contains("reconnected"));
}

#[tokio::test]
async fn no_change_of_config_or_version_replaces() {
    let (attached, _) = serve();
    let (old_inputs, news) =
        (wire(json!({ "version": "1.0.0" })), wire(json!({ "version": "2.0.0", "regions": "[]" })));
    let request = DiffRequest { old_inputs, news, ..Default::default() };
    let changes = dial(&attached).await.diff_config(request).await.unwrap().into_inner();
    assert_eq!((changes.diffs.len(), changes.replaces.len()), (2, 0));
}
