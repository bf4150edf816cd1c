// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("import").value(true).register(ctx);
    for name in ["class", "export", "mod", "object", "self", "this", "if"] {
        ctx.export(name, simple_sdk::Resource::builder(name).value(true).register(ctx));
    }
    Ok(())
}
