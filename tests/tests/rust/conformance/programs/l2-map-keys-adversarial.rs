// sdks: primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    let escapes = "Some ${common} \"characters\" 'that' need escaping: \\ (backslash), \t (tab), \u{1b} (escape), \
        \u{7} (bell), \0 (null), \u{e0021} (tag space)";
    let specifiers = "Format and glob specifiers: %percent ...ellipsis {open }close *asterisk ?question ,comma &&and ||or !not =>arrow ==equal :colon /slash";
    let keys = ["__type", "__internal", "__provider", "__version", "", escapes, specifiers];
    let flags: BTreeMap<_, _> = keys.into_iter().zip([true, false].into_iter().cycle()).collect();
    let res = primitive_sdk::Resource::builder("res")
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("adversarial")
        .number_array([0, 1])
        .boolean_map(&flags)
        .register(ctx);
    let reply = primitive_sdk::invoke()
        .boolean(false)
        .float(2.17)
        .integer(-12)
        .string("adversarial")
        .number_array([0, 1])
        .boolean_map(&flags)
        .invoke(ctx);
    ctx.export("resourceBooleanMap", res.boolean_map());
    ctx.export("invokeBooleanMap", reply.map(|reply| reply.boolean_map));
    Ok(())
}
