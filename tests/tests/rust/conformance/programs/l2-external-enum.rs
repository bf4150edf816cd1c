// sdks: enum@30.0.0 extenumref@32.0.0
fn program(ctx: &Context) -> Result<()> {
    use enum_sdk::{IntEnum, Res, StringEnum};
    Res::builder("myRes").int_enum(IntEnum::IntOne).string_enum(StringEnum::StringOne).register(ctx);
    extenumref_sdk::Sink::builder("mySink").string_enum(StringEnum::StringTwo).register(ctx);
    Ok(())
}
