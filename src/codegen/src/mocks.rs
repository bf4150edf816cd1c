//! The table from which the SDKs' mocks make up the outputs that a provider would compute.

use serde_json::{Map, Value, json};

use crate::{
    schema::{Property, Type},
    surface::{NOTICE, Surface, attributes},
};

/// JSON: by type token, the value of each output that is always present. `{name}` stands for the logical name.
pub fn generate(surfaces: &[Surface]) -> String {
    let mut table = Map::from_iter([("//".to_owned(), json!(NOTICE))]);
    for (token, resource) in surfaces.iter().flat_map(|surface| &surface.package.resources) {
        let outputs = attributes(resource).filter_map(|output| {
            let default = resource.inputs.iter().find(|input| input.name == output.name);
            let value = default.and_then(|input| input.default.clone()).or_else(|| made_up(output))?;
            Some((output.name.clone(), json!({"value": value, "secret": output.secret})))
        });
        table.insert(token.clone(), outputs.collect());
    }
    format!("{:#}\n", Value::Object(table))
}

fn made_up(output: &Property) -> Option<Value> {
    output.required.then_some(())?;
    Some(match output.ty {
        Type::String if output.name == "name" => json!("{name}"),
        Type::String => json!(format!("{{name}}-{}", output.name)),
        Type::Bool => json!(false),
        Type::Integer | Type::Number => json!(0),
        Type::Array(_) => json!([]),
        Type::Map(_) => json!({}),
        _ => return None,
    })
}
