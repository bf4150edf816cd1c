// sdks: enum@30.0.0
fn program(ctx: &Context) -> Result<()> {
    use enum_sdk::{mod_ as outer, mod_::nested, *};
    Res::builder("sink1").int_enum(IntEnum::IntOne).string_enum(StringEnum::StringTwo).register(ctx);
    outer::Res::builder("sink2")
        .int_enum(outer::IntEnum::IntOne)
        .string_enum(outer::StringEnum::StringTwo)
        .register(ctx);
    nested::Res::builder("sink3")
        .int_enum(nested::IntEnum::IntOne)
        .string_enum(nested::StringEnum::StringTwo)
        .register(ctx);
    Deluxe::builder("sink4")
        .number_enum(NumberEnum::ZeroPointOne)
        .wordy_enum(WordyEnum::ItSGotApostrophes)
        .array_of_enum([StringEnum::StringOne, StringEnum::StringTwo])
        .map_of_enum(map! { "small" => IntEnum::IntOne, "large" => IntEnum::IntTwo })
        .holder(Holder { size: Some(IntEnum::IntTwo), color: Some(StringEnum::StringOne) })
        .union_enum(WordyEnum::AValueWithSpaces)
        .register(ctx);
    Ok(())
}
