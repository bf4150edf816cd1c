fn program(ctx: &Context) -> Result<()> {
    type Fields = BTreeMap<String, Value>;
    fn or_fallback(fields: &Fields, key: &str) -> Value {
        fields.get(key).cloned().unwrap_or("fallback".into())
    }
    let (map, object): (Fields, Fields) = (ctx.config().require("aMap")?, ctx.config().require("anObject")?);
    for (plain, hidden, source) in [("plainTry", "outputTry", &map), ("dynamicTry", "outputDynamicTry", &object)] {
        for (outcome, key) in [("Success", "a"), ("Failure", "b")] {
            ctx.export(&format!("{plain}{outcome}"), or_fallback(source, key));
            ctx.export(
                &format!("{hidden}{outcome}"),
                Output::known(source.clone()).secret().map(move |map| or_fallback(&map, key)),
            );
        }
    }
    ctx.export("plainTryNull", [or_fallback(&object, "opt")]);
    ctx.export("outputTryNull", [Output::known(object).secret().map(|object| or_fallback(&object, "opt"))]);
    Ok(())
}
