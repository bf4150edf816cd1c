//! A parameter's declaration, and its value in each kind of build.

use pulumi_coder_model::{BuildContext, Parameter};
use pulumi_coder_plugin::{UNKNOWN, Value};
use serde_json::{Value as Json, json};

use crate::{table, with};

pub fn options(values: &[&str]) -> Json {
    values.iter().map(|value| json!({ "name": value, "value": value })).collect()
}

fn resolve(declaration: &Json, context: Json) -> Result<String, String> {
    let parameter: Parameter = serde_json::from_value(with(declaration, json!({ "name": "p" }))).unwrap();
    parameter.resolve(&serde_json::from_value::<BuildContext>(context).unwrap())
}

fn given(declaration: &Json, value: &str) -> Result<String, String> {
    resolve(declaration, json!({ "parameters": { "p": value } }))
}

#[test]
fn declarations() {
    let regex = |regex: &str| json!({ "validation": { "regex": regex, "error": "no" } });
    table::<Parameter>(
        json!({}),
        [
            (json!({ "ephemeral": true, "mutable": true, "default": "" }), ""),
            (json!({ "ephemeral": true, "default": "" }), "ephemeral needs mutable"),
            (json!({ "ephemeral": true, "mutable": true }), "ephemeral needs a default"),
            (json!({ "type": "number", "formType": "slider" }), ""),
            (
                json!({ "formType": "radio" }),
                r#"formType is "radio"; for a string without options use input or textarea"#,
            ),
            (json!({ "formType": "radio", "options": UNKNOWN }), ""),
            (json!({ "formType": "error" }), r#"formType is "error"; use one of radio"#),
            (json!({ "type": "list(string)", "formType": "multi-select", "options": options(&["a"]) }), ""),
            (
                json!({ "type": "list(string)", "options": options(&["a"]) }),
                r#"options[0].value is "a"; use a JSON list"#,
            ),
            (json!({ "type": "bool", "options": options(&["T", "yes"]) }), r#"options[1].value is "yes""#),
            (
                json!({ "options": [{ "name": "a", "value": "1" }, { "name": "a", "value": "2" }] }),
                "options[1].name is",
            ),
            (json!({ "options": [{ "name": "a", "value": "1" }, { "name": "b", "value": 1 }] }), "options[1].value is"),
            (json!({ "validation": { "min": 0 } }), "validation.min does not apply to the type string"),
            (json!({ "validation": { "regex": "a" } }), "validation.error is missing"),
            (with(&regex("a"), json!({ "type": "bool" })), "validation.regex does not apply to the type bool"),
            (regex("(?=a)"), "validation.regex is"),
            (regex(r"(a)\1"), "validation.regex is"),
            (regex("a{1001}"), "validation.regex is"),
            (regex("(a{100}){10}"), ""),
            (regex("(a{100}){11}"), "validation.regex is"),
            (regex("a++"), "validation.regex is"),
            (regex("(?x) a"), "validation.regex is"),
            (regex("(?<=a)b"), "validation.regex is"),
            (regex("[[:letter:]]"), "validation.regex is"),
            (regex(&"a".repeat(70_000)), "validation.regex is"),
            (json!({ "default": { "a": 1 } }), r#"default is {"a":1}; use a string, or a number"#),
            (json!({ "default": Value::secret("hunter2").to_deployment() }), "default is a secret"),
            (json!({ "when": {} }), "when is empty"),
            (json!({ "when": { "parameter": "a" } }), "when names a parameter but no value"),
            (json!({ "when": { "group": "g", "equals": true } }), "when gives a value but no parameter"),
        ],
    );
}

#[test]
fn types_parse_as_in_go() {
    let cases: [(_, &[&str], &[&str]); 3] = [
        ("number", &["1", "-1.5", "1e3", ".5", "+Inf", "NaN", "0x1.8p1"], &["", " 1", "1_0", "0x10", "1e999", "-nan"]),
        ("bool", &["1", "t", "TRUE", "False"], &["", "yes", "tRUE"]),
        ("list(string)", &["[]", r#" ["a", null]"#, "null"], &["", "a", "[1]", "{}"]),
    ];
    for (kind, good, bad) in cases {
        let declaration = json!({ "type": kind });
        good.iter().for_each(|value| assert_eq!(given(&declaration, value).as_deref(), Ok(*value)));
        bad.iter().for_each(|value| assert!(given(&declaration, value).is_err(), "{kind} took {value:?}"));
    }
}

#[test]
fn patterns_match_as_in_go() {
    for (regex, matching, other) in [
        ("b", "abc", "ac"),
        (r"^\d+$", "12", "١٢"),
        (r"^[\w-.]+$", "a-b.c", "é"),
        (r"^[^\s]\S$", "\u{a0}a", " a"),
        (r"\bé", "aé", " é"),
        (r"^\<a{,2}{x\>$", "<a{,2}{x>", "aa"),
        ("^[a&&b[~~]+$", "&[~", "c"),
        ("^[]a-c-e]+$", "]b-e", "d"),
        (r"^[[:alpha:]]\Q.*\E\101\x{42}\pL\p{^Greek}$", "a.*ABéz", "abbABéz"),
        ("(?i)^a{2,3}$", "AaA", "aaaa"),
        ("^(?P<1>a)(?<1>b{01})$", "ab{01}", "ab"),
        (r"^\pL{1,255}$", "é", "1"),
    ] {
        let declaration = json!({ "validation": { "regex": regex, "error": "say it right" } });
        assert_eq!(given(&declaration, matching).as_deref(), Ok(matching), "{regex}");
        assert!(given(&declaration, other).unwrap_err().contains("say it right"), "{regex}");
    }
}

#[test]
fn a_refusal_says_what_to_use() {
    let number = |validation: Json| json!({ "type": "number", "validation": validation });
    let multi = json!({ "type": "list(string)", "formType": "multi-select", "options": options(&["a", "b"]) });
    let authored = number(json!({ "min": 2, "error": "{value} is not in {min}..{max}" }));
    for (declaration, value, expected) in [
        (number(json!({ "min": 1, "max": 8 })), "9", r#"value is "9"; use 1 to 8"#),
        (number(json!({ "max": 0 })), "1", r#"value is "1"; use 0 or less"#),
        (number(json!({})), "1.5", r#"value is "1.5"; use a whole number"#),
        (authored.clone(), "1", r#"value is "1"; 1 is not in 2..0"#),
        (with(&authored, json!({ "secret": true })), "1", "value is [secret]; [secret] is not in 2..0"),
        (json!({ "type": "bool", "validation": {} }), "T", r#"value is "T"; use true or false"#),
        (
            json!({ "type": "number", "options": options(&["1"]) }),
            "1.0",
            r#"value is "1.0"; choose among the options "1""#,
        ),
        (multi.clone(), r#"["c"]"#, r#"value is "[\"c\"]"; choose among the options "a", "b""#),
    ] {
        assert_eq!(given(&declaration, value).unwrap_err(), expected);
    }
    assert!(given(&multi, "[]").is_ok() && given(&multi, r#"["a","a"]"#).is_ok());
}

#[test]
fn monotonic_numbers_are_compared_with_the_previous_build() {
    for (direction, previous, allowed) in
        [("increasing", "5", true), ("increasing", "6", false), ("decreasing", "4", false), ("decreasing", "x", true)]
    {
        let declaration = json!({ "type": "number", "default": 5, "validation": { "monotonic": direction } });
        assert_eq!(resolve(&declaration, json!({ "previous_parameters": { "p": previous } })).is_ok(), allowed);
    }
}

#[test]
fn a_native_default_becomes_text_and_is_unchecked_once_overridden() {
    for (default, text) in
        [(json!(2), "2"), (json!(1.5), "1.5"), (json!(false), "false"), (json!(["a", "é"]), r#"["a","é"]"#)]
    {
        assert_eq!(resolve(&json!({ "default": default }), json!({})).unwrap(), text);
    }
    let wrong = json!({ "type": "number", "default": "many" });
    assert_eq!(resolve(&wrong, json!({ "importing": true })).unwrap_err(), r#"default is "many"; use a number"#);
    assert_eq!(given(&wrong, "1").unwrap(), "1");
    assert_eq!(given(&json!({ "default": "x" }), "").unwrap(), "");
}

#[test]
fn a_required_parameter_is_a_placeholder_at_import_stop_and_delete() {
    for (declaration, placeholder, on_start) in [
        (json!({ "validation": { "regex": "^a", "error": "no" } }), "", None),
        (json!({ "type": "number", "validation": { "min": 3 } }), "3", None),
        (json!({ "type": "number" }), "0", Some("")),
        (json!({ "type": "bool" }), "false", Some("")),
        (json!({ "type": "list(string)", "formType": "multi-select", "options": options(&["a"]) }), "[]", Some("")),
        (json!({ "options": options(&["a", "b"]) }), "a", Some("")),
    ] {
        for context in
            [json!({ "importing": true }), json!({ "transition": "stop" }), json!({ "transition": "destroy" })]
        {
            assert_eq!(resolve(&declaration, context).as_deref(), Ok(placeholder));
        }
        assert_eq!(resolve(&declaration, json!({})).ok().as_deref(), on_start);
    }
}

#[test]
fn a_stored_value_never_fails_a_stop_but_does_a_dry_run() {
    let declaration = json!({ "type": "number", "default": 2, "validation": { "max": 8 } });
    let at_stop = |value: &str| resolve(&declaration, json!({ "transition": "stop", "parameters": { "p": value } }));
    assert_eq!((at_stop("99").unwrap(), at_stop("lots").unwrap()), ("99".to_owned(), "2".to_owned()));
    assert!(resolve(&declaration, json!({ "importing": true, "parameters": { "p": 99 } })).is_err());
}
