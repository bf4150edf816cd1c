// sdks: simple@2.0.0 output@23.0.0
fn program(ctx: &Context) -> Result<()> {
    let unknown = output_sdk::Resource::builder("unknown").value(2).register(ctx);
    simple_sdk::Resource::builder("replacementTrigger")
        .value(true)
        .with(Options::new().replacement_trigger("test2"))
        .register(ctx);
    simple_sdk::Resource::builder("unknownReplacementTrigger")
        .value(true)
        .with(Options::new().replacement_trigger(unknown.output()))
        .register(ctx);
    simple_sdk::Resource::builder("secretReplacementTrigger")
        .value(true)
        .with(Options::new().replacement_trigger(Output::known([3, 2, 1]).secret()))
        .register(ctx);
    simple_sdk::Resource::builder("notReplacementTrigger").value(true).register(ctx);
    Ok(())
}
