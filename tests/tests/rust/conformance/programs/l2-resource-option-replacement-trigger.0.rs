// sdks: simple@2.0.0 output@23.0.0
fn program(ctx: &Context) -> Result<()> {
    output_sdk::Resource::builder("unknown").value(1).register(ctx);
    simple_sdk::Resource::builder("replacementTrigger")
        .value(true)
        .with(Options::new().replacement_trigger("test"))
        .register(ctx);
    simple_sdk::Resource::builder("unknownReplacementTrigger")
        .value(true)
        .with(Options::new().replacement_trigger("hellohello"))
        .register(ctx);
    simple_sdk::Resource::builder("secretReplacementTrigger")
        .value(true)
        .with(Options::new().replacement_trigger(Output::known([1, 2, 3]).secret()))
        .register(ctx);
    simple_sdk::Resource::builder("notReplacementTrigger").value(true).register(ctx);
    Ok(())
}
