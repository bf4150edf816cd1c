// sdks: simple@2.0.0 nestedobject@1.42.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("target").value(true).register(ctx);
    nestedobject_sdk::Container::builder("other").inputs(["a"]).register(ctx);
    Ok(())
}
