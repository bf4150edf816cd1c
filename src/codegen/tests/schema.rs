//! Reading a package schema, and generating from a damaged one.

use proptest::prelude::*;
use pulumi_coder_codegen::{
    Package, checkout, rust,
    schema::{Returns, Type},
};
use pulumi_coder_mutate as mutate;
use serde_json::{Value, json};

#[test]
fn references_methods_and_modules_resolve() {
    let package = Package::from_json(&json!({
        "name": "demo",
        "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
        "types": {"demo:net/Port:Port": {"type": "integer", "enum": [{"value": 80}]}},
        "resources": {"demo:net/box:Box": {
            "inputProperties": {
                "port": {"$ref": "#/types/demo:net%2FPort:Port"},
                "region": {"type": "string", "$ref": "#/types/demo:index%2Fregion:Region"},
                "other": {"$ref": "/other/v1.0.0/schema.json#/resources/other:index:Thing"},
                "either": {"oneOf": [{"type": "string"}, {"$ref": "pulumi.json#/Asset"}]},
            },
            "methods": {"size": "demo:net/box:Box/size"},
        }},
        "functions": {"demo:net/box:Box/size": {"returnType": {"type": "number"}}},
    }))
    .unwrap();
    let resource = &package.resources["demo:net/box:Box"];
    assert_eq!(package.module_of(&resource.token), "net");
    assert_eq!(
        resource.inputs.iter().map(|input| input.ty.clone()).collect::<Vec<_>>(),
        [
            Type::Named("demo:net/Port:Port".into()),
            Type::String,
            Type::External("/other/v1.0.0/schema.json#/resources/other:index:Thing".into()),
            Type::Union(vec![Type::String, Type::Asset]),
        ]
    );
    let method = &package.functions["demo:net/box:Box/size"];
    assert!(method.is_method);
    assert_eq!(method.returns, Returns::Value(Type::Number));
}

#[test]
fn a_malformed_schema_names_the_token_at_fault() {
    for (resource, problem) in [
        (json!({"properties": {"a": {"$ref": "#/types/demo:index:Gone"}}}), "property a: $ref"),
        (json!({"properties": {"a": {"type": "array"}}}), "property a: an array needs items"),
        (json!({"requiredInputs": ["a"]}), "a is required"),
        (json!({"requiredInputs": vec!["a"; 1001]}), "it has more than the limit of 1000 required"),
        (json!({"isComponent": "yes"}), "isComponent: invalid type"),
        (json!({"methods": {"go": "demo:index:Box/go"}}), "method go: no function"),
    ] {
        let schema = json!({"name": "demo", "resources": {"demo:index:Box": resource}});
        let error = Package::from_json(&schema).unwrap_err().to_string();
        assert!(error.contains(&format!("at demo:index:Box: {problem}")), "{error}");
    }
}

#[test]
fn a_long_chain_of_types_is_followed_and_an_overlong_token_is_refused() {
    let refer = |at: usize| json!({"next": {"$ref": format!("#/types/demo:index:T{at}")}});
    let types: Value =
        (0..500).map(|at| (format!("demo:index:T{at}"), json!({"properties": refer((at + 1) % 500)}))).collect();
    let package = Package::from_json(&json!({"name": "demo", "types": types})).unwrap();
    assert_eq!(rust::generate(&package, "").unwrap()["src/lib.rs"].matches("pub next: Option<Box<").count(), 500);
    let error = Package::from_json(&json!({"name": "demo", "types": {format!("demo:{}:T", "a/".repeat(600)): {}}}));
    assert!(error.unwrap_err().to_string().ends_with("a token has at most 1024 bytes"));
}

/// A schema that every generator can express.
fn plain() -> Value {
    json!({
        "name": "demo", "version": "1.0.0", "description": "A {{% ref #/types/a %}}.\n\n- item",
        "types": {
            "demo:index:Speed": {"type": "string", "enum": [{"value": "a", "name": "A"}]},
            "demo:index:Tree": {"required": ["kind"], "properties": {
                "kind": {"type": "string", "const": "tree", "deprecationMessage": "Old."},
                "more": {"type": "array", "items": {"$ref": "#/types/demo:index:Tree"}},
            }},
        },
        "resources": {"demo:index:Box": {
            "inputProperties": {
                "speed": {"$ref": "#/types/demo:index:Speed", "default": "a", "defaultInfo": {"environment": ["S"]}},
                "either": {"oneOf": [{"type": "number"}, {"$ref": "#/types/demo:index:Tree"}], "secret": true},
            },
            "properties": {"trees": {"type": "object", "additionalProperties": {"$ref": "#/types/demo:index:Tree"}}},
        }},
        "functions": {"demo:index:getBox": {"outputs": {"properties": {"size": {"type": "integer"}}}}},
    })
}

fn with_modules() -> Value {
    let mut schema = plain();
    schema["meta"] = json!({"moduleFormat": "(.*)(?:/[^/]*)"});
    schema["parameterization"] = json!({"baseProvider": {"name": "base", "version": "2.0.0"}, "parameter": "AAEC"});
    schema["functions"]["demo:net/v1/port:Port/size"] = json!({"returnType": {"type": "number"}});
    schema["resources"]["demo:net/v1/port:Port"] = json!({
        "properties": {"box": {"$ref": "#/resources/demo:index:Box"}},
        "methods": {"size": "demo:net/v1/port:Port/size"},
    });
    schema
}

proptest! {
    #[test]
    fn fuzz_a_generated_crate_stays_in_its_folder_and_has_a_manifest(text in mutate::json_text([with_modules()])) {
        let Ok(files) = Package::parse(&text).and_then(|package| rust::generate(&package, "../sdk")) else {
            return Ok(());
        };
        prop_assert_eq!(files["Cargo.toml"].parse::<toml::Table>().err(), None);
        for path in files.keys().filter(|path| *path != "Cargo.toml") {
            let module = path.strip_prefix("src/").and_then(|path| path.strip_suffix(".rs")).unwrap_or(".");
            prop_assert!(module.chars().all(|c| c.is_ascii_alphanumeric() || "_/".contains(c)), "{}", path);
        }
    }

    #[test]
    fn fuzz_every_generator_gives_files_or_says_why_not(schema in mutate::json([plain()])) {
        match checkout::generate(|_| Ok(schema.to_string())) {
            Ok(files) => prop_assert!(files["docs/resources.md"].contains("Provider")),
            Err(error) => prop_assert!(["schema", "generators"].iter().any(|word| error.to_string().contains(word))),
        }
    }
}
