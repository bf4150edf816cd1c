//! The plain-value getters, on the same table as those of Python and TypeScript.

use pulumi_coder_sdk::{self as coder, testing::Build};
use pulumi_sdk::{Context, Output, Result, Value};
use serde_json::{Value as Json, json};

/// A builder has no untyped setter, but a cast output would not be plain. So each input that the table uses is read.
fn declare(ctx: &Context, inputs: &Json) -> coder::Parameter {
    fn read<T: pulumi_sdk::Decode>(json: &Json) -> Option<T> {
        pulumi_sdk::Decode::decode(&Value::from(json.clone())).unwrap()
    }
    let known = ["type", "default", "formType", "secret", "options", "validation", "when"];
    assert!(inputs.as_object().unwrap().keys().all(|key| known.contains(&key.as_str())), "{inputs}");
    coder::Parameter::builder("p")
        .type_(read::<String>(&inputs["type"]))
        .default(read::<coder::BoolOrOthers>(&inputs["default"]))
        .form_type(read::<String>(&inputs["formType"]))
        .secret(read::<bool>(&inputs["secret"]))
        .options(read::<Vec<coder::ParameterOption>>(&inputs["options"]))
        .validation(read::<coder::ParameterValidation>(&inputs["validation"]))
        .when(read::<coder::ParameterWhen>(&inputs["when"]))
        .register(ctx)
}

fn outcome(case: &Json) -> Result<Value> {
    let mut build = match case["build"]["transition"].as_str() {
        Some("stop") => Build::stop(),
        Some("destroy") => Build::destroy(),
        _ => Build::start(),
    };
    if case["build"]["importing"] == true {
        build = build.importing();
    }
    build = build.owner("groups", case["build"]["owner"]["groups"].clone()).parameter("p", case["given"].clone());
    let stack = build.run(|ctx| {
        coder::Parameter::builder("region").default("eu").register(ctx);
        let parameter = declare(ctx, &case["declare"]);
        let value = match case["get"].as_str().unwrap() {
            "int" => json!(parameter.get_int()?),
            "float" => json!(parameter.get_float()?),
            "bool" => json!(parameter.get_bool()?),
            "list" => json!(parameter.get_list()?),
            _ => json!(parameter.get_string()?),
        };
        ctx.export("value", value);
        Ok(())
    })?;
    Ok(stack.outputs["value"].clone())
}

#[test]
fn parameters_read_as_in_the_other_languages() {
    let cases: Vec<Json> = serde_json::from_str(include_str!("../sdks/getters.json")).unwrap();
    for case in cases {
        match (outcome(&case), case["fails"].as_str()) {
            (Ok(value), None) => assert_eq!(value, Value::from(case["is"].clone()), "{case}"),
            (Err(error), Some(words)) => assert!(error.to_string().contains(words), "{case}: {error}"),
            (other, _) => panic!("{case}: {other:?}"),
        }
    }
}

#[test]
fn a_default_that_is_an_output_is_refused_only_when_it_is_needed() {
    let program = |ctx: &Context| {
        let parameter = coder::Parameter::builder("p").default(Output::known("late")).register(ctx);
        parameter.get_string().map(drop)
    };
    Build::start().parameter("p", "given").run(program).unwrap();
    assert!(Build::start().run(program).unwrap_err().to_string().contains("its default is an Output"));
}

#[test]
fn the_owners_tokens_are_secret_and_never_shown() {
    let build = Build::start().owner("name", "ada").owner("session_token", "hunter2");
    let stack = build.run(|ctx| {
        let owner = coder::get_workspace_owner(ctx)?;
        ctx.export("shown", format!("{owner:?}"));
        ctx.export("token", owner.session_token);
        Ok(())
    });
    let outputs = stack.unwrap().outputs;
    assert_eq!(outputs["token"], Value::from("hunter2").secret());
    assert!(outputs["shown"].as_str().is_some_and(|shown| shown.contains("ada") && !shown.contains("hunter2")));
}

#[test]
fn the_access_port_comes_from_the_url_and_a_mistyped_transition_is_refused() {
    let workspace = |key: &'static str, value: &'static str| {
        let stack = Build::start().mocks(move |mocks| mocks.config(key, value)).run(|ctx| {
            ctx.export("port", coder::get_workspace(ctx)?.access_port);
            Ok(())
        });
        stack.map(|stack| stack.outputs["port"].clone()).map_err(|error| error.to_string())
    };
    for (url, port) in [("https://a.example", 443), ("http://a.example/x:1", 80), ("http://u:p@[::1]:3000", 3000)] {
        assert_eq!(workspace("coder:url", url), Ok(port.into()), "{url}");
    }
    assert!(workspace("coder:url", "http://a.example:many").unwrap_err().contains("coder:url is not a URL"));
    assert!(workspace("coder:transition", "strat").unwrap_err().contains("use start, stop or destroy"));
}

#[test]
fn only_loopback_hosts_of_urls_are_rewritten() {
    let script = "http://localhost:3000/ ws://127.0.0.1 http://[::1]/ http://localhost.example localhost";
    let stack = Build::start().run(|ctx| {
        ctx.export("script", coder::rewrite_localhost_to(script, "h"));
        Ok(())
    });
    assert_eq!(stack.unwrap().outputs["script"], "http://h:3000/ ws://h http://h/ http://localhost.example localhost");
}
