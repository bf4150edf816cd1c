//! Programs on mocks: what outputs carry, how settings read, and how failures end.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use pulumi_sdk::{
    Archive, Asset, Context, Invocation, Options, Output, Resource, Result, StackReference, Value, list, map,
    testing::{MockStack, Mocks},
};

fn thing(ctx: &Context, name: &str, value: impl pulumi_sdk::Input<Value>) -> Resource {
    Resource::custom("test:index:Thing", name).input("value", value).register(ctx)
}

fn dependencies(stack: &MockStack, name: &str) -> Vec<String> {
    let urns = &stack.resource(name).unwrap().dependencies;
    urns.iter().map(|urn| urn.rsplit("::").next().unwrap().to_owned()).collect()
}

fn failure(mocks: Mocks, program: impl FnOnce(&Context) -> Result<()>) -> String {
    mocks.run(program).unwrap_err().to_string()
}

/// Every way to make one output of an open and a secret one.
fn combinations(ctx: &Context) -> Result<()> {
    let open = thing(ctx, "open", "a").id();
    let hidden = thing(ctx, "hidden", ctx.secret("b")).output::<String>("value");
    let inner = hidden.clone();
    thing(ctx, "zip", open.zip(&hidden).map(|(a, b)| a + "+" + &b));
    thing(ctx, "all", Output::all([open.clone(), hidden.clone()]).map(|both| both.join("+")));
    thing(ctx, "format", pulumi_sdk::format!("{}{}{}", open, '+', &hidden));
    thing(ctx, "and_then", open.and_then(move |a| inner.map(move |b| a + "+" + &b)));
    thing(ctx, "gather", Output::<Vec<String>>::gather(list![open, hidden]).map(|both| both.join("+")));
    Ok(())
}

#[test]
fn secrets_and_dependencies_survive_every_combinator() {
    let stack = Mocks::new().run(combinations).unwrap();
    for name in ["zip", "all", "format", "and_then", "gather"] {
        assert_eq!(stack.resource(name).unwrap().inputs["value"], Value::from("open-id+b").secret(), "{name}");
        assert_eq!(dependencies(&stack, name), ["hidden", "open"], "{name}");
    }
}

#[test]
fn unknowns_skip_callbacks_and_keep_secrets_and_dependencies() {
    let stack = Mocks::new().preview().run(combinations).unwrap();
    for name in ["zip", "all", "format", "gather"] {
        assert_eq!(stack.resource(name).unwrap().inputs["value"], Value::Unknown.secret(), "{name}");
        assert_eq!(dependencies(&stack, name), ["hidden", "open"], "{name}");
    }
    assert_eq!(stack.resource("and_then").unwrap().inputs["value"], Value::Unknown);
}

#[test]
fn a_field_is_not_unknown_or_secret_because_its_neighbour_is() {
    let stack = Mocks::new().preview().run(|ctx| {
        let value = map! { "name" => "n", "uid" => Output::<String>::unknown(), "key" => ctx.secret("k") };
        let whole = thing(ctx, "a", value).output::<Value>("value");
        ctx.export("fields", ["name", "uid", "key"].map(|key| whole.field::<String>(key)));
        Ok(())
    });
    let expected = vec!["n".into(), Value::Unknown, Value::from("k").secret()];
    assert_eq!(stack.unwrap().outputs["fields"], Value::Array(expected));
}

#[test]
fn format_keeps_specifiers_and_captures() {
    let stack = Mocks::new().run(|ctx| {
        let unit = "GiB";
        ctx.export("text", pulumi_sdk::format!("{:>5.1} {unit} of {:?} {}", Output::known(2.26), "disk", 3));
        ctx.export("bare", pulumi_sdk::format!("no arguments"));
        Ok(())
    });
    assert_eq!(
        format!("{:?}", stack.unwrap().outputs),
        r#"{"bare": "no arguments", "text": "  2.3 GiB of \"disk\" 3"}"#
    );
}

#[test]
fn an_unused_callback_still_declares_its_resources() {
    let stack = Mocks::new().run(|ctx| {
        let (late, early) = (ctx.clone(), ctx.clone());
        let slow = ctx.spawn(async {
            tokio::time::sleep(Duration::from_millis(5)).await;
            Ok(1)
        });
        slow.map(move |number| late.export("late", thing(&late, "late", number).id()));
        Output::known(2).map(move |number| thing(&early, "early", number));
        Ok(())
    });
    let stack = stack.unwrap();
    assert_eq!((stack.resources.len(), &stack.outputs["late"]), (2, &"late-id".into()));
}

#[test]
fn a_long_chain_of_outputs_fits_on_the_stack() {
    let stack = Mocks::new().run(|ctx| {
        let start = thing(ctx, "a", 0).output::<i64>("value");
        ctx.export("sum", (0..20_000).fold(start, |sum, _| sum.map(|sum| sum + 1)));
        Ok(())
    });
    assert_eq!(stack.unwrap().outputs["sum"], 20_000);
}

#[test]
fn a_component_passes_on_its_provider_and_protection_and_stands_for_its_children() {
    let stack = Mocks::new().run(|ctx| {
        let provider = Resource::custom("pulumi:providers:test", "provider").register(ctx);
        let options = Options::new().child_provider(&provider).protect(true);
        let group = Resource::component("my:index:Group", "group").with(options).register(ctx);
        let after = Options::new().depends_on(&group);
        let inside = Resource::custom("test:index:Thing", "inside").with(after.clone()).register(&ctx.within(&group));
        thing(&ctx.within(&group), "sibling", inside.id());
        Resource::custom("test:index:Thing", "outside").with(after).register(ctx);
        Ok(())
    });
    let stack = stack.unwrap();
    let (inside, outside) = (stack.resource("inside").unwrap(), stack.resource("outside").unwrap());
    assert!(inside.provider.ends_with("::provider::provider-id"));
    assert_eq!((inside.protect, outside.protect, &*outside.provider), (Some(true), None, ""));
    assert_eq!(dependencies(&stack, "outside"), ["inside", "sibling", "group"]);
}

#[test]
fn assets_archives_and_resources_come_back_as_they_went() {
    let files = [("a", Asset::text("").into()), ("b", Asset::remote("https://files.example/b").into())];
    let archive = Archive::of([
        ("inner", Archive::of(files).into()),
        ("c", Asset::file("c").into()),
        ("d", Archive::file("d").into()),
    ]);
    let stack = Mocks::new().run(|ctx| {
        let first = thing(ctx, "first", &archive);
        let reference = thing(ctx, "second", &first).output::<Resource>("value");
        ctx.export("archive", reference.and_then(|first| first.output::<Archive>("value")));
        Ok(())
    });
    let stack = stack.unwrap();
    assert_eq!(stack.outputs["archive"], Value::Archive(archive));
    assert_eq!(dependencies(&stack, "second"), ["first"]);
}

#[test]
fn settings_are_read_by_type_and_errors_never_quote_a_secret() {
    let mocks = || Mocks::new().config("size", "12").config("tags", r#"{"a":"b"}"#).secret_config("pin", "hunter2");
    let stack = mocks().run(|ctx| {
        let config = ctx.config();
        ctx.export(
            "all",
            list![config.require::<String>("size")?, config.require::<u16>("size")?, config.get::<bool>("none")?],
        );
        ctx.export("tags", config.require_object::<BTreeMap<String, String>>("tags")?);
        Ok(())
    });
    assert_eq!(format!("{:?}", stack.unwrap().outputs), r#"{"all": ["12", 12, null], "tags": {"a": "b"}}"#);
    type Read = fn(&Context) -> Result<()>;
    let cases: [(Read, &str); 4] = [
        (|ctx| ctx.config().require::<bool>("size").map(drop), r#""project:size": expected true or false"#),
        (|ctx| ctx.config().require::<String>("pin").map(drop), "read it with `require_secret`"),
        (|ctx| ctx.config().require_secret::<i64>("pin").map(drop), "expected a whole number, found text"),
        (|ctx| ctx.config_of("aws").require::<String>("region").map(drop), "pulumi config set aws:region VALUE"),
    ];
    for (read, expected) in cases {
        let message = failure(mocks(), read);
        assert!(message.contains(expected) && !message.contains("hunter2"), "{message}");
    }
}

#[test]
fn debug_never_shows_a_secret() {
    let stack = Mocks::new().secret_config("pin", "hunter2").run(|ctx| {
        let pin = ctx.config().require_secret::<String>("pin")?;
        let marked = Value::from("hunter2").secret();
        let builder = Resource::custom("test:index:Thing", "a").input("pin", list![pin, marked]);
        let options = Options::new().replacement_trigger(&pin);
        ctx.info(format!("{ctx:?} {:?} {pin:?} {marked:?} {builder:?} {options:?}", ctx.config()));
        ctx.export("pin", pulumi_sdk::format!("{}", builder.register(ctx).output::<Value>("pin").to_json()));
        Ok(())
    });
    let shown = format!("{:?}", stack.unwrap());
    assert!(shown.contains("[secret]") && !shown.contains("hunter2"), "{shown}");
}

#[test]
fn the_first_failure_ends_the_program_even_with_work_that_never_will() {
    let mocks = Mocks::new().resource("test:index:Thing", |_| Err("out of stock".into()));
    let message = failure(mocks, |ctx| {
        let never = ctx.spawn(std::future::pending::<Result<bool>>());
        thing(ctx, "waiting", never);
        thing(ctx, "failing", 1);
        Ok(())
    });
    assert_eq!(message, r#"test:index:Thing "failing": out of stock"#);
}

#[test]
fn failures_of_unused_outputs_fail_the_program() {
    type Program = fn(&Context) -> Output<String>;
    let cases: [(Program, &str); 5] = [
        (|ctx| thing(ctx, "a", 1).id().map(|_| panic!("boom")), "the program panicked: boom"),
        (|_| Output::known(1).try_map(|_| Err("at once".into())), "at once"),
        (|ctx| thing(ctx, "a", 1).output::<String>("value").map(|text| text), "expected text, found a number"),
        (|ctx| Invocation::new("test:index:ask").invoke(ctx), "test:index:ask: it has no mock"),
        (|ctx| StackReference::new(ctx, "o/p/s").require("url"), r#"the stack "o/p/s" has no output "url""#),
    ];
    for (program, expected) in cases {
        let message = failure(Mocks::new(), |ctx| {
            program(ctx);
            Ok(())
        });
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_asynchronous_program_can_await_an_output() {
    let stack = Mocks::new().run_async(async |ctx| {
        let id = thing(ctx, "a", 1).id().resolve().await?;
        ctx.export("id", id);
        Ok(())
    });
    assert_eq!(stack.unwrap().outputs["id"], "a-id");
}

#[test]
fn an_ended_program_holds_on_to_nothing() {
    for fails in [false, true] {
        let witness = Arc::new(());
        let held = witness.clone();
        let mocks =
            Mocks::new().function("test:index:count", move |_| Ok(map! { "n" => Arc::strong_count(&held) as f64 }));
        let result = mocks.run(|ctx| {
            let group = Resource::component("my:index:Group", "group").register(ctx);
            ctx.export("id", thing(&ctx.within(&group), "inside", "a").id());
            if fails { Err(pulumi_sdk::Error::new("it fails")) } else { Ok(()) }
        });
        assert_eq!((result.is_err(), Arc::strong_count(&witness)), (fails, 1));
    }
}
