fn program(ctx: &Context) -> Result<()> {
    let map: BTreeMap<String, Value> = ctx.config().require("aMap")?;
    let object: BTreeMap<String, Value> = ctx.config().require("anObject")?;
    let cases = [("plainTry", "outputTry", &map), ("dynamicTry", "outputDynamicTry", &object)];
    for (plain, hidden, source) in cases {
        for (outcome, key) in [("Success", "a"), ("Failure", "b")] {
            ctx.export(&format!("{plain}{outcome}"), source.contains_key(key));
            ctx.export(
                &format!("{hidden}{outcome}"),
                Output::known(source.clone()).secret().map(move |map| map.contains_key(key)),
            );
        }
    }
    ctx.export("plainTryNull", object.contains_key("opt"));
    ctx.export("outputTryNull", Output::known(object).secret().map(|object| object.contains_key("opt")));
    Ok(())
}
