// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    simple_sdk::Resource::builder("hideDiffs").value(true).with(Options::new().hide_diffs(["value"])).register(ctx);
    simple_sdk::Resource::builder("notHideDiffs").value(true).register(ctx);
    Ok(())
}
