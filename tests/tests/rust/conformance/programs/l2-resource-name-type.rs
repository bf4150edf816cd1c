// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let res = simple_sdk::Resource::builder("res1").value(true).register(ctx);
    ctx.export("name", res.logical_name());
    ctx.export("type", res.type_token());
    Ok(())
}
