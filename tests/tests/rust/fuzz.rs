//! Damaged values and config through the SDK. Mocks get their requests as bytes, as an engine does.

use proptest::prelude::*;
use pulumi_coder_mutate::{self as mutate, SECRET};
use pulumi_coder_sdk::{self as coder, testing::Build};
use pulumi_sdk::{Resource, Result, Value, testing::Mocks};
use serde_json::{Value as Json, json};

/// `value`, after a trip to the monitor as an input, back as an output, and there again as an export.
fn echo(value: Value) -> Result<Value> {
    let stack = Mocks::new().run(|ctx| {
        let thing = Resource::custom("test:index:Thing", "thing").input("value", value).register(ctx);
        ctx.export("value", thing.output::<Value>("value"));
        Ok(())
    })?;
    Ok(stack.outputs["value"].clone())
}

/// Each kind of marked object, spelled out as plain data.
fn marked() -> Json {
    const MARK: &str = "4dabf18193072939515e22adb298388d";
    let asset = json!({ MARK: "c44067f5952c0a294b673a41bacd8c17", "text": "a" });
    json!([
        { MARK: "1b47061264138c4ac30d75fd1eb44270", "value": { "a": [1.5, true, null] } },
        { MARK: "d0e6a833031e9bbcd3f4e8bde6ca49a4", "value": "a", "secret": true },
        { MARK: "0def7320c3a5731c473e5ecbe6d01bc7", "assets": { "a": asset } },
        { MARK: "5cf8f73096256a8f31e491e813e4eb8e", "urn": "urn:pulumi:s::p::a:b:C::d", "id": "e" },
        "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
    ])
}

fn config() -> Json {
    json!({
        "url": "https://user@[::1]:3000/a",
        "workspace": { "name": "w", "is_prebuild": true },
        "owner": { "groups": ["g"], "rbac_roles": [{ "name": "r" }], "session_token": SECRET },
        "parameters": { "p": SECRET },
    })
}

#[test]
fn a_value_may_be_deep_but_not_without_end() {
    let nested = |depth| (0..depth).fold(Value::Bool(true), |inner, _| Value::Array(vec![inner]));
    // A program runs on the main thread, whose stack is this large.
    let test = std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
        assert!(echo(nested(511)) == Ok(nested(511)));
        assert!(echo(nested(512)).unwrap_err().to_string().ends_with("nested more than 512 levels deep"));
    });
    test.unwrap().join().unwrap();
}

proptest! {
    #[test]
    fn fuzz_a_value_that_was_read_is_written_back_the_same(json in mutate::json([marked()])) {
        if let Ok(value) = echo(json.into()) {
            prop_assert_eq!(echo(value.clone()), Ok(value));
        }
    }

    #[test]
    fn fuzz_getters_never_quote_a_secret(config in mutate::json([config()])) {
        let apply = move |mocks: Mocks| {
            config.as_object().into_iter().flatten().fold(mocks, |mocks, (key, value)| {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                mocks.secret_config(&format!("coder:{key}"), text)
            })
        };
        let mut said = String::new();
        let stack = Build::start().mocks(apply).run(|ctx| {
            let parameter = coder::Parameter::builder("p").secret(true).register(ctx);
            let errors = [parameter.get_int().err(), parameter.get_bool().err(), parameter.get_list().err()];
            let setting = ctx.config_of("coder").get_secret::<bool>("owner");
            let getters = (coder::get_workspace(ctx), coder::get_workspace_owner(ctx));
            said = format!("{ctx:?} {parameter:?} {errors:?} {setting:?} {getters:?}");
            Ok(())
        });
        said += &format!("{stack:?}");
        prop_assert!(!said.contains(SECRET), "{}", said);
    }
}
