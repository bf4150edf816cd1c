//! Values, URNs and the redactor.

use std::collections::BTreeMap;

use proptest::prelude::*;
use prost::Message;
use pulumi_coder_mutate::{self as mutate, SECRET};
use pulumi_coder_plugin::{
    Asset, DeploymentError, Map, Redactor, Secret, Urn, Value, decode, decode_config, from_deployment, from_struct,
    to_deployment, to_struct,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        Just(Value::Unknown),
        any::<bool>().prop_map(Value::Bool),
        prop::num::f64::NORMAL.prop_map(Value::Number),
        any::<i32>().prop_map(Value::from),
        ".{0,8}".prop_map(Value::String),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::Array),
            prop::collection::btree_map(".{0,4}", inner.clone(), 0..4).prop_map(Value::Object),
            inner.prop_map(Value::secret),
        ]
    })
}

/// A field of each shape.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Shapes {
    count: u16,
    flag: Option<bool>,
    names: Vec<String>,
    env: BTreeMap<String, String>,
    token: Secret,
    choice: Choice,
    file: Asset,
    any: serde_json::Value,
}

#[derive(Serialize, Deserialize, JsonSchema)]
enum Choice {
    Ratio(f64),
    Text(String),
}

/// Nearly [`Shapes`], with a secret in each field.
fn properties() -> Map {
    let secret = || Value::secret(SECRET);
    let object = |key: &str, value| Value::Object(Map::from([(key.to_owned(), value)]));
    let file = json!({ "4dabf18193072939515e22adb298388d": "c44067f5952c0a294b673a41bacd8c17", "text": [SECRET] });
    let fields = [
        ("count", secret()),
        ("flag", vec![secret()].into()),
        ("names", vec!["a".into(), secret(), Value::Unknown, 7.into()].into()),
        ("env", object("KEY", secret())),
        ("token", secret()),
        ("choice", object("Ratio", secret())),
        ("file", Value::secret(file)),
        ("any", Value::secret(json!({ "a": [SECRET] }))),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// The deployed form of [`properties`], of which `file` cannot be decoded.
fn deployments() -> [serde_json::Value; 2] {
    let mut without_file = properties();
    without_file.remove("file");
    [&properties(), &without_file].map(to_deployment)
}

proptest! {
    #[test]
    fn fuzz_deployed_properties_decode_without_showing_a_secret(json in mutate::json(deployments())) {
        // An edit to a secret's signature makes it plain data.
        let properties = from_deployment(&json).ok().filter(|read| !format!("{read:?}").contains(SECRET));
        let Some(properties) = properties else { return Ok(()) };
        for decoded in [decode::<Shapes>(&properties), decode_config(&properties)] {
            let said = decoded.map_or_else(|error| error.to_string(), |decoded| decoded.faults.concat());
            prop_assert!(!said.contains(SECRET), "{}", said);
        }
    }

    #[test]
    fn fuzz_whatever_arrives_over_grpc_can_be_saved(bytes in mutate::bytes([to_struct(&properties()).encode_to_vec()])) {
        let Ok(received) = prost_types::Struct::decode(&bytes[..]).map(from_struct) else { return Ok(()) };
        // Pulumi reserves this name for marking values, so no property has it.
        prop_assume!(!received.contains_key("4dabf18193072939515e22adb298388d"));
        let saved = to_deployment(&received);
        prop_assert_eq!(to_deployment(&from_deployment(&saved).unwrap()), saved);
    }

    #[test]
    fn fuzz_a_urn_is_its_parts(text in mutate::text(["urn:pulumi:dev::shop::my:index:Part$coder:index:App::a::b$c"])) {
        let urn = Urn::from(text.as_str());
        let joined = format!("urn:pulumi:{}::{}::{}::{}", urn.stack(), urn.project(), urn.qualified_type(), urn.name());
        prop_assert!(urn.qualified_type().ends_with(urn.type_token()));
        // In `urn:pulumi::` the prefix and a separator share a colon.
        prop_assert!(urn.is_valid() == (joined == text) || text.starts_with("urn:pulumi::"));
    }

    #[test]
    fn fuzz_values_survive_both_wire_forms(value in any_value()) {
        let properties = Map::from([("key".to_owned(), value)]);
        prop_assert_eq!(&from_struct(to_struct(&properties)), &properties);
        prop_assert_eq!(&from_deployment(&to_deployment(&properties)).unwrap(), &properties);
    }

    #[test]
    fn fuzz_a_stream_masks_the_same_however_it_is_cut(
        secrets in prop::collection::vec("[ab]{3,6}", 1..4),
        chunks in prop::collection::vec("[abc]{0,5}", 0..12),
    ) {
        let redactor = Redactor::new();
        secrets.iter().for_each(|secret| redactor.add(secret));
        let mut stream = redactor.stream();
        let mut shown: Vec<u8> = chunks.iter().flat_map(|chunk| stream.push(chunk.as_bytes())).collect();
        shown.extend(stream.finish());
        let shown = String::from_utf8(shown).unwrap();
        prop_assert!(secrets.iter().all(|secret| !shown.contains(secret)));
        prop_assert_eq!(shown, redactor.redact(&chunks.concat()));
    }
}

#[test]
fn an_encrypted_secret_names_the_flag() {
    let secret =
        json!({ "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "ciphertext": "v1:x" });
    let error = from_deployment(&json!({ "list": [secret] })).unwrap_err();
    assert_eq!(error, DeploymentError::Encrypted);
    assert!(error.to_string().contains("--show-secrets"));
}

#[test]
fn debug_output_hides_secrets() {
    let value = Value::from(vec![Value::from("plain"), Value::secret("hunter2"), Value::Unknown]);
    assert_eq!(format!("{value:?}"), r#"["plain", [secret], [unknown]]"#);
    assert_eq!(format!("{:?}", Secret::from("hunter2")), "[secret]");
}

#[test]
fn a_urn_splits_into_its_parts() {
    let urn = Urn::from("urn:pulumi:dev::shop::my:index:Part$coder:index:App::a::b$c");
    assert_eq!(
        [urn.stack(), urn.project(), urn.type_token(), urn.name()],
        ["dev", "shop", "coder:index:App", "a::b$c"]
    );
    assert!(urn.is_valid() && !Urn::from("urn:pulumi:dev::shop").is_valid());
}

#[test]
fn secrets_are_masked_in_every_form_that_logs_give_them() {
    let redactor = Redactor::new();
    redactor.clone().add_secrets_of(&Value::from(vec![
        Value::from("public"),
        Value::secret(json!({ "pin": 123456, "key": "first line\nsecond line\nfi\n" })),
    ]));
    ["abcdef", "defghi", "say \"it\"", "no", "true"].iter().for_each(|secret| redactor.add(secret));
    for (text, masked) in [
        ("public 123456", "public [secret]"),
        ("> second line <", "> [secret] <"),
        ("abcdefghi!", "[secret]!"),
        (r#"{"a":"say \"it\""}"#, r#"{"a":"[secret]"}"#),
        ("no file is true", "no file is true"),
    ] {
        assert_eq!(redactor.redact(text), masked);
    }
}

#[test]
fn a_stream_holds_back_only_what_could_become_a_secret() {
    let redactor = Redactor::new();
    redactor.add("hunter2");
    let mut stream = redactor.stream();
    assert_eq!(stream.push(b"ready\nhun"), b"ready\n");
    assert_eq!(stream.push(b"ter2 hunt"), b"[secret] ");
    assert_eq!(stream.finish(), b"hunt");
}

#[test]
fn secrets_inside_secrets_cannot_nest_without_end() {
    let wrap = |inner: Value| Value::secret((0..100).fold(inner, |inner, _| vec![inner].into()));
    let read = |value: Value| Value::from_deployment(&value.to_deployment()).err();
    assert_eq!(read(wrap(wrap(Value::Null))), None);
    assert_eq!(read(wrap(wrap(wrap(Value::Null)))), Some(DeploymentError::TooDeep));
}

#[test]
fn a_secret_that_holds_another_sets_secret_is_masked_whole() {
    let (own, others) = (Redactor::new(), Redactor::new());
    own.add("user");
    others.add("user:hunter2");
    others.add_all(&own);
    assert_eq!(others.redact("user, user:hunter2"), "[secret], [secret]");
}
