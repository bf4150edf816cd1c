fn program(ctx: &Context) -> Result<()> {
    let map: BTreeMap<String, String> = ctx.config().require("aMap")?;
    let names: BTreeMap<String, Value> = ctx.config().get("alternativeNames")?.unwrap_or_default();
    let literal = BTreeMap::from([("a", Value::from(1)), ("b", Value::from(2))]);
    ctx.export(
        "entriesOutput",
        map.iter().map(|(key, value)| map! { "key" => key, "value" => value }).collect::<Vec<_>>(),
    );
    ctx.export("lookupOutput", map.get("keyPresent").map_or("default", |found| found));
    ctx.export("lookupOutputDefault", map.get("keyMissing").map_or("default", |found| found));
    ctx.export("lookupLiteral", literal.get("c").unwrap_or(&3.into()));
    ctx.export("lookupLiteralMismatchedType", literal.get("c").unwrap_or(&true.into()));
    ctx.export("deprecatedTwoArgumentLookup", literal.get("a"));
    ctx.export("names", names.values().collect::<Vec<_>>());
    ctx.export("lengthOutput", map.len());
    ctx.export("lengthDynamicOutput", names.len());
    Ok(())
}
