// sdks: names@6.0.0 module-format@29.0.0
fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (lower, upper) = (config.get("names")?.unwrap_or(true), config.get("Names")?.unwrap_or(true));
    let text = format!("{}-{}", config.reveal("mod").unwrap_or("module"), config.reveal("Mod").unwrap_or("format"));
    ctx.export("namesResourceVal", names_sdk::mod_::Res::builder("namesResource").value(lower).register(ctx).value());
    ctx.export(
        "modResourceText",
        module_format_sdk::mod_::Resource::builder("modResource").text(&text).register(ctx).text(),
    );
    ctx.export("nameVariables", lower && upper);
    ctx.export("modVariables", text);
    Ok(())
}
