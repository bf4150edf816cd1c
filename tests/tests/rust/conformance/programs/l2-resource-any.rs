// sdks: any-handled@42.0.0
fn program(ctx: &Context) -> Result<()> {
    let builder = any_handled_sdk::Resource::builder;
    builder("aString").value("a string").register(ctx);
    builder("aBoolean").value(true).register(ctx);
    builder("aNumber").value(42).register(ctx);
    builder("aList").value(list![1, true, "three"]).register(ctx);
    builder("anObject").value(map! { "key" => "value", "nested" => map! { "count" => 1 } }).register(ctx);
    builder("anAsset").value(Asset::text("the asset contents")).register(ctx);
    Ok(())
}
