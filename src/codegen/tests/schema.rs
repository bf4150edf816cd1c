//! Reading a package schema.

use pulumi_coder_codegen::{
    Package,
    schema::{Returns, Type},
};
use serde_json::json;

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
        (json!({"isComponent": "yes"}), "isComponent: invalid type"),
        (json!({"methods": {"go": "demo:index:Box/go"}}), "method go: no function"),
    ] {
        let schema = json!({"name": "demo", "resources": {"demo:index:Box": resource}});
        let error = Package::from_json(&schema).unwrap_err().to_string();
        assert!(error.contains(&format!("at demo:index:Box: {problem}")), "{error}");
    }
}
