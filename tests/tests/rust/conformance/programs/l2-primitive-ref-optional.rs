// sdks: optional-primitive-ref@40.0.0
fn program(ctx: &Context) -> Result<()> {
    use optional_primitive_ref_sdk::{Data, Resource};
    let full = Data::builder()
        .boolean(true)
        .float(3.14)
        .integer(42)
        .string("hello")
        .number_array([-1.0, 0.0, 1.0])
        .boolean_map(map! { "t" => true, "f" => false });
    let set =
        Resource::builder("setRes").data(full).optional_data(Data::builder().string("optional parent")).register(ctx);
    let unset = Resource::builder("unsetRes").data(Data::builder()).register(ctx);
    let nested = set.optional_data().map(|data| data?.string);
    Resource::builder("fromNestedOptional").data(Data::builder().string(nested)).register(ctx);
    Resource::builder("fromOptionalLists")
        .data(Data::builder().number_array(set.data().map(|data| data.number_array)))
        .register(ctx);
    fn presence<T>(value: Option<T>) -> &'static str {
        if value.is_none() { "null" } else { "not null" }
    }
    macro_rules! export {
    ($($name:literal $field:ident)*) => {$(
        ctx.export(concat!("set", $name), set.data().map(|data| data.$field));
        ctx.export(concat!("unset", $name), unset.data().map(|data| presence(data.$field)));
    )*};
}
    export!("Boolean" boolean "Float" float "Integer" integer "String" string "NumberArray" number_array "BooleanMap" boolean_map);
    ctx.export("setOptionalData", set.optional_data().map(presence));
    ctx.export("unsetOptionalData", unset.optional_data().map(presence));
    ctx.export("tupleOfOptional", [&set, &unset].map(|resource| resource.data().map(|data| data.string)));
    Ok(())
}
