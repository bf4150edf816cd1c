//! Damaged schedules, patterns, values and declarations, with marked secrets in them.

use jiff::Timestamp;
use proptest::prelude::*;
use pulumi_coder_model::{
    Agent, App, BuildContext, Declarations, Env, Metadata, Parameter, Rules, Script, Transition, WorkspacePreset,
};
use pulumi_coder_mutate::{self as mutate, SECRET};
use pulumi_coder_plugin::{Check, Value, decode, from_deployment};
use serde_json::{Value as Json, from_value, json};

use crate::{
    checked,
    parameters::options,
    schedules::{pool, preset, script},
};

const CRONS: [&str; 4] =
    ["*/5 1,2 3-4 ? JAN-mar Sun", "CRON_TZ=Asia/Tokyo @every 1h30.5m", "* 8-18 1,15 1-12 1-5", "* 2/3 * dec sat"];
const PATTERNS: [&str; 3] =
    [r"(?i)^(?P<n>[\w-.]{2,5}|[^]a-c[:alpha:]])+?$", r"\Q.*\E\101\x{42}\b(a{3,}){2}", r"[\x41-\x5a\d]\p{^Greek}"];

fn declarations() -> Json {
    json!({
        "parameters": [
            { "name": "a", "secret": true, "validation": { "regex": "^x", "error": "{value}" } },
            { "name": "b", "secret": true, "type": "number", "when": { "parameter": "c", "oneOf": ["[]"] },
              "validation": { "min": 1, "max": 9, "monotonic": "increasing", "error": "not {value}" } },
            { "name": "c", "type": "list(string)", "formType": "multi-select", "options": options(&["x", "y"]),
              "default": "[]", "when": { "parameter": "d", "equals": "true" } },
            { "name": "d", "type": "bool", "default": true, "when": { "group": "g" } },
        ],
        "presets": [{ "name": "p", "default": true, "parameters": { "c": ["x"], "d": true } }],
    })
}

/// Inputs for several types of resource at once, in which each property that has a rule is a faulty secret.
fn secret_inputs() -> Json {
    let text = format!("% {SECRET}");
    let secret = Value::secret(text.as_str()).to_deployment();
    let twice = json!([{ "key": secret, "name": secret, "value": secret }, { "key": secret, "value": secret }]);
    json!({
        "os": secret, "name": secret, "slug": secret, "icon": secret, "cron": secret, "timeout": secret,
        "type": "number", "default": secret, "options": twice, "items": twice, "metadata": twice,
        "validation": { "regex": secret, "error": secret },
        "resourcesMonitoring": { "volumes": [{ "path": secret, "threshold": secret }] },
        "prebuilds": Value::secret(preset(&text, &[&text])["prebuilds"].clone()).to_deployment(),
    })
}

/// What the rules of `T` say, unless an edit has made a secret plain.
fn said<T: Rules>(inputs: &Json) -> String {
    let inputs = from_deployment(inputs).ok().filter(|inputs| !format!("{inputs:?}").contains(SECRET));
    let decoded = match decode::<T>(&inputs.unwrap_or_default()) {
        Ok(decoded) => decoded,
        Err(error) => return error.to_string(),
    };
    let mut check = Check::new(decoded.marks, decoded.faults);
    decoded.value.check(&mut check);
    format!("{check:?}")
}

#[test]
fn a_long_loop_of_conditions_is_found_in_each_of_its_links() {
    const COUNT: usize = 2000;
    let link = |at| json!({ "name": format!("{at}"), "when": { "parameter": format!("{}", (at + 1) % COUNT) } });
    let declarations: Declarations = from_value(json!({ "parameters": Vec::from_iter((0..COUNT).map(link)) })).unwrap();
    assert_eq!(declarations.check().unwrap_err().0.len(), COUNT);
}

proptest! {
    #[test]
    fn fuzz_schedules(cron in mutate::text(CRONS), moment in 0..2_000_000_000_i64) {
        prop_assert!(checked::<Script>(&script(&cron)).failures().len() <= 1);
        let alone = checked::<WorkspacePreset>(&preset("UTC", &[&cron])).failures().len();
        let repeated = checked::<WorkspacePreset>(&preset("UTC", &[&cron, &cron, &cron])).failures().len();
        prop_assert_eq!(repeated, 2 + alone);
        let instances = pool("UTC", &[&cron]).instances_at(Timestamp::from_second(moment).unwrap());
        prop_assert!(instances == 0 || instances == 1);
    }

    #[test]
    fn fuzz_a_pattern_that_passes_its_check_can_be_applied(regex in mutate::text(PATTERNS), value in ".{0,8}") {
        let inputs = json!({ "default": value, "validation": { "regex": regex, "error": "unmatched" } });
        let passes = checked::<Parameter>(&inputs).failures().is_empty();
        let verdict = from_value::<Parameter>(inputs).unwrap().resolve(&BuildContext::default());
        prop_assert_eq!(passes, verdict.err().is_none_or(|advice| advice.contains("; unmatched (it must match")));
    }

    #[test]
    fn fuzz_a_value_that_starts_also_stops_and_any_other_still_does(
        value in mutate::text(["-1.5e3", "0x1.8p1", "True", r#"["x", null]"#, SECRET]),
        kind in prop::sample::select(&["number", "bool", "list(string)"]),
    ) {
        let parameter: Parameter = from_value(json!({ "name": "p", "type": kind, "secret": true })).unwrap();
        let mut context = BuildContext { parameters: [("p".into(), value)].into(), ..BuildContext::default() };
        let started = parameter.resolve(&context);
        prop_assert!(!started.as_ref().is_err_and(|advice| advice.contains(SECRET)));
        context.transition = Transition::Stop;
        prop_assert_eq!(parameter.resolve(&context), started.or_else(|_| Ok(parameter.placeholder())));
    }

    #[test]
    fn fuzz_declarations_never_quote_a_secret_value(json in mutate::json([declarations()])) {
        let Ok(declarations) = from_value::<Declarations>(json) else { return Ok(()) };
        let mut context = BuildContext::default();
        context.owner.groups.push("g".into());
        for parameter in &declarations.parameters {
            let is_secret = declarations.parameters.iter().all(|one| one.secret || one.name != parameter.name);
            context.parameters.insert(parameter.name.clone(), if is_secret { SECRET } else { "[]" }.into());
        }
        let said = format!("{:?} {:?}", declarations.check(), declarations.check_values(&context));
        prop_assert!(!said.contains(SECRET), "{}", said);
    }

    #[test]
    fn fuzz_rules_never_quote_a_secret_input(inputs in mutate::json([secret_inputs()])) {
        let rules =
            [said::<Agent>, said::<App>, said::<Env>, said::<Metadata>, said::<Parameter>, said::<Script>, said::<WorkspacePreset>];
        for said in rules.map(|said| said(&inputs)) {
            prop_assert!(!said.contains(SECRET), "{}", said);
        }
    }
}
