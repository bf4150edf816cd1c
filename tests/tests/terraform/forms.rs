//! The form that a real HCL parser and evaluator make of a mirror.

use std::{collections::BTreeSet, fs::File};

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use pulumi_coder_mirror::{render, verify};
use pulumi_coder_model::{BuildContext, Declarations, Variable};
use pulumi_coder_tests::{RunExt, Sandbox};
use serde_json::{Value, from_value, json};

use crate::coder::{Coder, driver, field, items, real_terraform};

/// Evaluates each `{text, values, groups}`, all in one process.
fn forms(requests: &[Value]) -> Option<Vec<Value>> {
    let sandbox = Sandbox::default();
    let input = File::open(sandbox.write("requests", json!(requests).to_string())).unwrap();
    let forms: Vec<Value> = from_value(sandbox.command(driver()?).arg("form").stdin(input).run().ok().json()).unwrap();
    assert_eq!(forms.len(), requests.len());
    for (form, request) in forms.iter().zip(requests) {
        assert!(form["error"].is_null(), "{} in:\n{}", form["error"], request["text"].as_str().unwrap());
    }
    Some(forms)
}

/// Any text, with far more than its share of HCL's own marks, in the Unicode form to which HCL brings all text.
fn text() -> impl Strategy<Value = String> {
    let marks =
        ["${", "%{", "$${", "%%{", "$", "%", "}", "~}", "\"", "\\", "\\u0024", "\n", "\r\n", "<<E\n", "#", "/*"];
    let piece = prop_oneof![
        3 => proptest::sample::select(marks.to_vec()).prop_map(String::from),
        2 => any::<char>().prop_map(String::from),
    ];
    let composed = |text: String| icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(&text).into_owned();
    proptest::collection::vec(piece, 1..8).prop_map(move |pieces| composed(pieces.concat()))
}

#[test]
fn any_text_comes_back_unchanged_from_a_real_parser() {
    let mut runner = TestRunner::default();
    let mut case = || {
        let [name, label, about, value, other, group] =
            [(); 6].map(|()| text().new_tree(&mut runner).unwrap().current());
        let second = format!("{name}-2");
        let option = json!({ "name": label, "value": value, "description": about, "icon": other });
        let preset = json!({ "name": label, "description": about, "icon": other, "parameters": { &name: value } });
        let validation = json!({ "regex": other, "error": about });
        let tags = json!({ &other: value });
        let declarations: Declarations = from_value(json!({
            "parameters": [
                {
                    "name": name, "displayName": label, "description": about, "icon": other, "default": value,
                    "options": [option], "validation": validation,
                },
                { "name": second, "when": { "parameter": name, "equals": value, "oneOf": [value], "group": group } },
            ],
            "presets": [preset],
            "tags": tags,
        }))
        .unwrap();
        let variables = [Variable {
            name: "v".into(),
            description: about.clone(),
            default: Some(value.clone()),
            ..Variable::default()
        }];
        let mirror = render(&declarations, &variables).unwrap();
        verify(&format!("{mirror}# Only a comment.\n"), &declarations, &variables).unwrap();
        let expected = json!({
            "variables": [
                { "name": "v", "type": "string", "description": about, "default": value, "required": false, "sensitive": false },
            ],
            "data": {
                "coder_workspace_owner": [{}],
                "coder_parameter": [
                    {
                        "name": name, "display_name": label, "description": about, "icon": other, "default": value,
                        "option": [option], "validation": [validation],
                    },
                    { "name": second },
                ],
                "coder_workspace_preset": [preset],
                "coder_workspace_tags": [{ "tags": tags }],
            },
        });
        (json!({ "text": mirror, "groups": [group] }), expected)
    };
    let (requests, expected): (Vec<_>, Vec<_>) = (0..500).map(|_| case()).unzip();
    for (form, expected) in forms(&requests).unwrap_or_default().iter().zip(&expected) {
        assert_eq!(form, expected);
    }
}

fn conditional() -> Declarations {
    from_value(json!({ "parameters": [
        { "name": "cores", "default": "1", "when": { "parameter": "model", "oneOf": ["small", "rare"] } },
        { "name": "model", "when": { "parameter": "gpu", "equals": true }, "options": [
            { "name": "Small", "value": "small" },
            { "name": "Rare", "value": "rare", "when": { "group": "research" } },
            { "name": "Large", "value": "large" },
        ] },
        { "name": "gpu", "type": "bool", "default": false },
        { "name": "audit", "default": "no", "when": { "parameter": "gpu", "equals": false, "group": "research" } },
    ] }))
    .unwrap()
}

#[test]
fn the_form_shows_exactly_the_parameters_whose_values_a_build_uses() {
    let (declarations, mut requests, mut contexts) = (conditional(), Vec::new(), Vec::new());
    let text = render(&declarations, &[]).unwrap();
    for gpu in ["true", "false"] {
        for model in ["small", "rare", "large"] {
            for groups in [vec![], vec!["research".to_owned()]] {
                let values = json!({ "gpu": gpu, "model": model, "cores": "2", "audit": "yes" });
                requests.push(json!({ "text": text, "values": values, "groups": groups }));
                let context: BuildContext =
                    from_value(json!({ "parameters": values, "owner": { "groups": groups } })).unwrap();
                contexts.push(context);
            }
        }
    }
    let mut seen = BTreeSet::new();
    for (form, mut context) in forms(&requests).unwrap_or_default().iter().zip(contexts) {
        declarations.drop_hidden_values(&mut context);
        let parameters = &form["data"]["coder_parameter"];
        let mut shown = field(parameters, "name");
        shown.sort_unstable();
        assert_eq!(shown, context.parameters.keys().collect::<Vec<_>>());
        if let Some(model) = items(parameters).iter().find(|parameter| parameter["name"] == "model") {
            let offered =
                if context.owner.groups.is_empty() { &["small", "large"][..] } else { &["small", "rare", "large"] };
            assert_eq!(field(&model["option"], "value"), offered);
        }
        seen.insert(shown.join(" "));
    }
    let all = ["audit cores gpu", "cores gpu", "cores gpu model", "gpu model"];
    assert!(driver().is_none() || seen.iter().eq(all), "{seen:?}");
}

#[test]
fn terraform_fmt_leaves_a_mirror_as_it_is() {
    let (sandbox, Some(terraform)) = (Sandbox::default(), real_terraform()) else { return };
    sandbox.write("box/coder.tf", include_str!("../../../src/mirror/tests/sample.tf"));
    sandbox.command(terraform).args(["fmt", "-check", "-diff", "box"]).env("CHECKPOINT_DISABLE", "1").run().ok();
}

#[test]
fn a_parameter_declared_only_on_start_stays_in_the_form() {
    let program = r#"
import pulumi_coder as coder, pulumi_compute as compute
if coder.get_workspace().start_count:
    gpu = coder.Parameter("gpu", type="bool", default=False)
    model = coder.Parameter("model", when={"parameter": "gpu", "equals": True})
    compute.Command("machine", create='echo "[$MODEL]" > "$SANDBOX/model"', env={"MODEL": model.get_string()})
"#;
    let Some(coder) = Coder::with_python(program) else { return };
    coder.job(&["import"]).ok();
    // Coder keeps, through every transition, the values of the parameters that the mirror shows.
    let text = coder.sandbox.read("box/coder.tf");
    let forms = forms(&[json!({ "text": text }), json!({ "text": text, "values": { "gpu": "true" } })]).unwrap();
    assert_eq!(field(&forms[0]["data"]["coder_parameter"], "name"), ["gpu"]);
    assert_eq!(field(&forms[1]["data"]["coder_parameter"], "name"), ["gpu", "model"]);

    coder.job(&["build", "-p", "gpu=true"]).failed_in("plan").says("\"model\"");
    coder.job(&["build", "-p", "gpu=true", "-p", "model=large"]).ok();
    assert_eq!(coder.sandbox.read("model"), "[large]\n");
    coder.job(&["build", "-transition", "stop", "-p", "gpu=true", "-p", "model=large"]).ok();
    coder.job(&["build", "-p", "gpu=false"]).ok();
    assert_eq!(coder.sandbox.read("model"), "[]\n");
}

#[test]
fn a_declaration_that_changes_with_a_value_is_refused() {
    let program = r#"
import pulumi_coder as coder
if coder.Parameter("gpu", type="bool", default=False).get_bool():
    coder.Parameter("model", default="small")
"#;
    let Some(coder) = Coder::new() else { return };
    coder.sandbox.python("box", program);
    // Whichever run first sees the second parameter must refuse it, and say what to write instead.
    let check = coder.sandbox.run(&["check", "box"]);
    let refusal = if check.status == Some(0) {
        let build = coder.job(&["build", "-p", "gpu=true"]);
        assert!(build.0["error"].is_string(), "{}", build.log());
        build.log()
    } else {
        check.failed().text()
    };
    assert!(refusal.contains("\"model\"") && refusal.contains("when"), "{refusal}");
}

#[test]
fn a_declaration_that_changes_with_a_variable_fails_the_import() {
    let Some(coder) = Coder::new() else { return };
    coder.sandbox.python(
        "box",
        "import pulumi, pulumi_coder as coder\ncoder.Parameter('zone', default=pulumi.Config().get('zone'))",
    );
    coder.sandbox.write("box/Pulumi.yaml", "name: box\nruntime: python\nconfig:\n  zone: {type: string, default: a}\n");
    coder.check();
    coder.job(&["import", "-var", "zone=b"]).failed_in("plan").says("parameter \"zone\"").says("variable");
}
