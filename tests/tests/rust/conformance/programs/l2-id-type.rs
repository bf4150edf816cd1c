// sdks: primitive@7.0.0
// crates: base64@0.23
fn program(ctx: &Context) -> Result<()> {
    let base = |name| primitive_sdk::Resource::builder(name).boolean(false).float(1).integer(2).number_array([3]);
    let source = |name, text| base(name).string(text).boolean_map(map! { "source" => false }).register(ctx).id();
    let (digits, word) = (source("source1", "1234"), source("source2", "true"));
    let (number, flag) = (digits.try_map(|id| Ok(id.parse::<i64>()?)), word.try_map(|id| Ok(id.parse::<bool>()?)));
    base("sink1")
        .float(&number)
        .integer(&number)
        .string(&digits)
        .number_array([&number])
        .boolean_map(map! { "sink" => false })
        .register(ctx);
    let sink = base("sink2").boolean(&flag).string("abc").boolean_map(map! { "sink" => flag }).register(ctx);
    ctx.export("ids", map! { "source1Token" => digits, "source2Token" => word });
    ctx.export("base64", sink.id().map(|id| base64::Engine::encode(&base64::engine::general_purpose::STANDARD, id)));
    Ok(())
}
