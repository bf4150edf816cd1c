// sdks: docs@28.0.0 enum@30.0.0
fn program(ctx: &Context) -> Result<()> {
    use enum_sdk::{IntEnum, Res, StringEnum};
    Res::builder("enumRes").int_enum(IntEnum::IntOne).string_enum(StringEnum::StringOne).register(ctx);
    let out = docs_sdk::fun().in_(false).invoke(ctx).map(|reply| reply.out);
    docs_sdk::Resource::builder("res").in_(out).external_enum(StringEnum::StringOne).register(ctx);
    Ok(())
}
