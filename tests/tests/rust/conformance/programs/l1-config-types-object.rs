// runs: 2
fn program(ctx: &Context) -> Result<()> {
    type Fields = BTreeMap<String, Value>;
    let config = ctx.config();
    let map: BTreeMap<String, i64> = config.require_object("aMap")?;
    ctx.export("theMap", map! { "a" => map["a"] + 1, "b" => map["b"] + 1 });
    ctx.export("theObject", config.require::<BTreeMap<String, Vec<bool>>>("anObject")?["prop"][0]);
    let any: Fields = config.require("anyObject")?;
    ctx.export("theThing", any["a"].as_f64().zip(any["b"].as_f64()).map(|(a, b)| a + b));
    let default = Fields::from([("key".into(), "value".into())]);
    ctx.export("defaultUntypedObject", config.get("optionalUntypedObject")?.unwrap_or(default));
    ctx.export("optionalList", Output::known(config.get::<Vec<String>>("optionalList")?).to_json());
    ctx.export("optionalMap", Output::known(config.get::<BTreeMap<String, String>>("optionalMap")?).to_json());
    ctx.export("optionalObject", Output::known(config.get::<Fields>("optionalObject")?).to_json());
    Ok(())
}
