// sdks: union@18.0.0
fn program(ctx: &Context) -> Result<()> {
    use union_sdk::{AccessRights, BlobType, EnumOutput, Example};
    Example::builder("stringOrIntegerExample1").string_or_integer_property(42).register(ctx);
    Example::builder("stringOrIntegerExample2").string_or_integer_property("forty two").register(ctx);
    let nested = Example::builder("mapMapUnionExample")
        .map_map_union_property(map! { "key1" => map! { "key1a" => "value1a" } })
        .register(ctx);
    ctx.export("mapMapUnionOutput", nested.map_map_union_property());
    Example::builder("stringEnumUnionListExample")
        .string_enum_union_list_property(list![AccessRights::Listen, AccessRights::Send, "NotAnEnumValue"])
        .register(ctx);
    Example::builder("safeEnumExample").typed_enum_property(BlobType::Block).register(ctx);
    let source = EnumOutput::builder("enumOutputExample").name("example").register(ctx);
    Example::builder("outputEnumExample").typed_enum_property(source.type_()).register(ctx);
    Ok(())
}
