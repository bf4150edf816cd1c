// sdks: simple@2.0.0 nestedobject@1.42.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("target").value(true).register(ctx);
    nestedobject_sdk::Container::builder("other").inputs(["a"]).register(ctx);
    let skipped = nestedobject_sdk::Container::builder("skipped").inputs(["b"]).register(ctx);
    ctx.export("skippedOutput", pulumi::format!("skipped-{}", skipped.details().map(|details| details[0].key.clone())));
    Ok(())
}
