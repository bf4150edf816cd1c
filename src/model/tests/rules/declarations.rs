//! The rules that span a template's declarations.

use pulumi_coder_model::{BuildContext, Declarations};
use serde_json::{Value as Json, from_value, json};

use crate::parameters::options;

fn form() -> Json {
    json!([
        { "name": "model", "options": options(&["a", "b"]), "when": { "parameter": "gpu", "equals": true } },
        { "name": "driver", "when": { "parameter": "model", "oneOf": ["b"] } },
        { "name": "gpu", "type": "bool", "default": false },
        { "name": "size", "default": "s", "options": [
            { "name": "S", "value": "s" }, { "name": "L", "value": "l", "when": { "group": "staff" } },
        ] },
        { "name": "key", "secret": true, "default": "ok", "validation": { "regex": "^ok", "error": "Start with ok." } },
    ])
}

fn declared(parameters: Json, presets: Json) -> Declarations {
    from_value(json!({ "parameters": parameters, "presets": presets })).unwrap()
}

fn value_problems(context: Json) -> Vec<String> {
    declared(form(), json!([]))
        .check_values(&from_value(context).unwrap())
        .err()
        .map(|found| found.0)
        .unwrap_or_default()
}

#[test]
fn a_parameter_is_required_only_while_it_is_shown() {
    assert!(value_problems(json!({ "parameters": { "model": "nonsense", "undeclared": "x" } })).is_empty());
    let required = |name: &str| [format!("parameter {name:?}: it is required and has no value; give one")];
    assert_eq!(value_problems(json!({ "parameters": { "gpu": true } })), required("model"));
    assert_eq!(value_problems(json!({ "parameters": { "gpu": true, "model": "b" } })), required("driver"));
    assert!(value_problems(json!({ "parameters": { "gpu": true }, "importing": true })).is_empty());
}

#[test]
fn all_bad_values_are_reported_together_on_start_only() {
    let parameters = json!({ "size": "l", "key": "hunter2" });
    let expected = [
        r#"parameter "size": value is "l"; choose among the options "s""#,
        r#"parameter "key": value is [secret]; Start with ok. (it must match ^ok)"#,
    ];
    assert_eq!(value_problems(json!({ "parameters": parameters })), expected);
    assert_eq!(value_problems(json!({ "parameters": parameters, "owner": { "groups": ["staff"] } })), expected[1..]);
    assert!(value_problems(json!({ "parameters": parameters, "transition": "stop" })).is_empty());
}

#[test]
fn hidden_values_are_dropped_and_secret_ones_listed() {
    let declarations = declared(form(), json!([]));
    let mut context: BuildContext =
        from_value(json!({ "parameters": { "model": "b", "driver": "d", "key": "okay" } })).unwrap();
    declarations.drop_hidden_values(&mut context);
    assert_eq!(context.parameters.keys().collect::<Vec<_>>(), ["key"]);
    assert_eq!(declarations.secrets(&context), ["okay"]);
}

#[test]
fn broken_presets_and_conditions_are_named() {
    assert_eq!(
        declared(form(), json!([{ "name": "big", "parameters": { "size": "l", "gpu": true } }])).check(),
        Ok(())
    );
    let waits =
        |name: &str, other: &str, value: &str| json!({ "name": name, "when": { "parameter": other, "equals": value } });
    for (parameters, presets, expected) in [
        (
            form(),
            json!([{ "name": "p", "parameters": { "gpus": 1 } }]),
            r#"preset "p": it sets the unknown parameter "gpus"; use"#,
        ),
        (
            form(),
            json!([{ "name": "p", "parameters": { "size": "m" } }]),
            r#"preset "p": it sets the parameter "size" to "m"; "#,
        ),
        (form(), json!([{ "name": "p" }, { "name": "p" }]), r#"preset "p": it is declared more than once"#),
        (
            form(),
            json!([{ "name": "p", "default": true }, { "name": "q", "default": true }]),
            r#"presets "p", "q": each is"#,
        ),
        (json!([{ "name": "a" }, { "name": "a" }]), json!([]), r#"parameter "a": it is declared more than once"#),
        (json!([waits("a", "b", "x")]), json!([]), r#"parameter "a": when.parameter is "b"; use one of "a""#),
        (json!([waits("a", "b", "x"), waits("b", "a", "x")]), json!([]), "depend on itself"),
        (
            json!([waits("a", "b", "yes"), { "name": "b", "type": "bool" }]),
            json!([]),
            "which it cannot be; use true or false",
        ),
    ] {
        let problems = declared(parameters, presets).check().unwrap_err().to_string();
        assert!(problems.contains(expected), "{problems}");
    }
}
