//! Writing a mirror, and telling whether one is stale. What Coder's form makes of it is tested end to end.

#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use pulumi_coder_mirror::{parse, render, verify};
use pulumi_coder_model::{Declarations, Parameter, Variable};
use pulumi_coder_mutate as mutate;
use serde_json::{from_value, json};

/// Mirrors like this one are committed in users' templates: it must go on verifying.
const SAMPLE: &str = include_str!("sample.tf");

fn declarations() -> Declarations {
    from_value(json!({
        "parameters": [
            { "name": "gpu", "type": "bool", "default": false, "mutable": true, "when": { "group": "research" } },
            {
                "name": "region", "displayName": "Région", "description": "Not ${a} or %{b}\n\"c\"", "order": 2,
                "options": [
                    { "name": "Europe", "value": "eu", "icon": "/eu.png" },
                    { "name": "Lab", "value": "lab", "when": { "parameter": "gpu", "equals": true } },
                ],
            },
            {
                "name": "disk size", "type": "number", "formType": "slider", "default": 10,
                "validation": { "min": 0, "max": 100, "monotonic": "increasing" },
                "when": { "parameter": "region", "oneOf": ["eu"] },
            },
            { "name": "key", "default": "", "secret": true, "styling": "{\"placeholder\": \"ask\"}" },
        ],
        "presets": [{
            "name": "Large", "default": true, "parameters": { "disk size": 50, "region": "eu" },
            "prebuilds": {
                "instances": 1, "expirationPolicy": { "ttl": 3600 },
                "scheduling": { "timezone": "UTC", "schedules": [{ "cron": "* 8-18 * * 1-5", "instances": 3 }] },
            },
        }],
        "tags": { "engine": "pulumi" },
    }))
    .unwrap()
}

fn variables() -> Vec<Variable> {
    from_value(json!([
        { "name": "token", "description": "For the cloud", "secret": true },
        { "name": "zones", "type": "array", "default": "[\"a\", {\"b\": -1}]" },
    ]))
    .unwrap()
}

#[test]
fn the_mirror_is_written_as_the_sample() {
    assert_eq!(render(&declarations(), &variables()).unwrap(), SAMPLE);
}

#[test]
fn a_mirror_saved_another_way_is_still_fresh() {
    let mut blocks: Vec<_> = SAMPLE.split_inclusive("\n}\n").collect();
    blocks.reverse();
    for text in [
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace("  ", " ").replace("\n\n", "\n/* A note. */\n"),
        SAMPLE.replace("\"engine\" =", "engine =").replace("\\u0024{", "$${"),
        SAMPLE.replace("  order ", "  mutable = false\n  order "),
        blocks.concat(),
    ] {
        assert_ne!(text, SAMPLE);
        verify(&text, &declarations(), &variables()).unwrap();
    }
}

#[test]
fn a_stale_mirror_is_told_what_differs() {
    for (from, to, expected) in [
        ("\"10\"", "\"11\"", "parameter \"disk size\" differs in default"),
        ("  default = \"\"\n", "", "parameter \"key\" differs in default"),
        ("3600", "7200", "preset \"Large\" differs in prebuilds"),
        ("\"research\"", "\"admins\"", "parameter \"gpu\" differs in count"),
        ("\"Lab\"", "\"Cellar\"", "parameter \"region\" differs in dynamic option"),
        (
            "\"token\"",
            "\"old\"",
            "it has variable \"old\", which the template does not declare; it lacks variable \"token\"",
        ),
        ("\"< 0.1.0\"", "\"> 0.1.0\"", "the guard against Terraform differs"),
        ("terraform {", "variable \"token\" {}\nterraform {", "it repeats variable \"token\""),
        ("terraform {", "<<<<<<< HEAD\nterraform {", "not valid HCL (line 4)"),
        (SAMPLE, "", "and 2 more"),
    ] {
        let error = verify(&SAMPLE.replace(from, to), &declarations(), &variables()).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("`pulumi-coder check`"), "{error}");
    }
}

#[test]
fn a_mirror_in_utf_16_is_told_so() {
    for (form, bytes) in mutate::saved_forms(SAMPLE) {
        match verify(&String::from_utf8_lossy(&bytes), &declarations(), &variables()) {
            Ok(()) => assert!(!form.starts_with("UTF-16"), "{form}"),
            Err(error) => {
                assert!(form.starts_with("UTF-16") && error.to_string().contains("saved as UTF-16"), "{form}")
            }
        }
    }
}

#[test]
fn a_name_of_any_length_is_written() {
    let declarations = Declarations { tags: [("a".repeat(70_000), String::new())].into(), ..Declarations::default() };
    assert_eq!(parse(&render(&declarations, &[]).unwrap()).unwrap().tag_names().next().unwrap().len(), 70_000);
}

#[test]
fn nesting_that_could_overflow_the_stack_is_refused() {
    for open in ["(", "[", "{b=", "!", "- ", "b?b:", "\"${", "f(", "b[", "1+"] {
        assert!(parse(&format!("a = {}1\n", open.repeat(20_000))).is_err(), "{open}");
    }
    assert!(parse(&("a {\n".repeat(20_000) + &"}\n".repeat(20_000))).is_err());
}

fn named(name: &str) -> Declarations {
    Declarations {
        parameters: vec![Parameter { name: name.into(), ..Parameter::default() }],
        ..Declarations::default()
    }
}

#[test]
fn a_name_that_the_form_would_respell_is_refused() {
    assert!(render(&named("cafe\u{301}"), &[]).unwrap_err().to_string().contains("NFC"));
}

proptest! {
    #[test]
    fn fuzz_a_damaged_mirror_is_fresh_only_with_every_name(text in mutate::text([SAMPLE])) {
        if verify(&text, &declarations(), &variables()).is_ok() {
            let mirror = parse(&text).unwrap();
            prop_assert_eq!(mirror.parameter_names().collect::<Vec<_>>(), ["disk size", "gpu", "key", "region"]);
            prop_assert_eq!(mirror.tag_names().collect::<Vec<_>>(), ["engine"]);
        }
    }

    #[test]
    fn fuzz_whatever_is_written_is_read_back(json in mutate::json([json!([declarations(), variables()])])) {
        let Ok((declarations, variables)) = from_value::<(Declarations, Vec<Variable>)>(json) else { return Ok(()) };
        if let Ok(text) = render(&declarations, &variables) {
            prop_assert_eq!(parse(&text).unwrap().parameter_names().count(), declarations.parameters.len());
        }
    }

    #[test]
    fn fuzz_any_parameter_name_is_read_back(name in r#"[$%{}"\\nu\n\r\x00\x08 aé🚀\u{feff}\u{2028}]{1,12}"#) {
        let mirror = parse(&render(&named(&name), &[]).unwrap()).unwrap();
        prop_assert_eq!(mirror.parameter_names().collect::<Vec<_>>(), [name]);
    }
}
