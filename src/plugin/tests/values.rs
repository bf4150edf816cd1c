//! Values, URNs and the redactor.

use proptest::prelude::*;
use pulumi_coder_plugin::{
    DeploymentError, Map, Redactor, Secret, Urn, Value, from_deployment, from_struct, to_deployment, to_struct,
};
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

proptest! {
    #[test]
    fn values_survive_both_wire_forms(value in any_value()) {
        let properties = Map::from([("key".to_owned(), value)]);
        prop_assert_eq!(&from_struct(to_struct(&properties)), &properties);
        prop_assert_eq!(&from_deployment(&to_deployment(&properties)).unwrap(), &properties);
    }

    #[test]
    fn a_stream_masks_the_same_however_it_is_cut(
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
