fn program(ctx: &Context) -> Result<()> {
    type Fields = BTreeMap<String, Value>;
    let property = |fields: Fields| Output::known(fields).secret().map(|fields| fields["property"].clone());
    ctx.export("l", Output::known([1]).secret().map(|list| list[0]));
    ctx.export("m", Output::known(BTreeMap::from([("key", true)])).secret().map(|map| map["key"]));
    ctx.export("c", property(ctx.config().require("anObject")?));
    ctx.export("o", property([("property".into(), "value".into())].into()));
    ctx.export("a", property(ctx.config().require("anyObject")?));
    Ok(())
}
