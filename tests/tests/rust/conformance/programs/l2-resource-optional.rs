// sdks: optionalprimitive@34.0.0 primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    use optionalprimitive_sdk::Resource;
    macro_rules! copy {
        ($name:literal, $from:expr) => {{
            let from = $from.register(ctx);
            let scalars = Resource::builder($name).boolean(from.boolean()).float(from.float()).integer(from.integer());
            scalars
                .string(from.string())
                .number_array(from.number_array())
                .boolean_map(from.boolean_map())
                .register(ctx)
        }};
    }
    let full = Resource::builder("setA")
        .boolean(true)
        .float(3.14)
        .integer(42)
        .string("hello")
        .number_array([-1.0, 0.0, 1.0])
        .boolean_map(map! { "t" => true, "f" => false });
    let required = primitive_sdk::Resource::builder("sourcePrimitive")
        .boolean(true)
        .float(3.14)
        .integer(42)
        .string("hello")
        .number_array([-1.0, 0.0, 1.0])
        .boolean_map(map! { "t" => true, "f" => false });
    let (unset, set) = (copy!("unsetB", Resource::builder("unsetA")), copy!("setB", full));
    copy!("fromPrimitive", required);
    macro_rules! export {
    ($($name:literal $getter:ident)*) => {$(
        ctx.export(concat!("set", $name), set.$getter());
        ctx.export(concat!("unset", $name), unset.$getter().map(|value| value.map_or("null", |_| "not null")));
    )*};
}
    export!("Boolean" boolean "Float" float "Integer" integer "String" string "NumberArray" number_array "BooleanMap" boolean_map);
    Ok(())
}
