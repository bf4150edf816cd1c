// sdks: simple@2.0.0 primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = simple_sdk::Provider::builder("provider").register(ctx);
    let other = |name| {
        primitive_sdk::Resource::builder(name)
            .boolean(false)
            .float(0)
            .integer(0)
            .string("")
            .number_array(list![])
            .boolean_map(map! {})
    };
    let first =
        simple_sdk::Resource::builder("parent1").value(true).with(Options::new().provider(&provider)).register(ctx);
    let second = other("parent2").register(ctx);
    simple_sdk::Resource::builder("child1").value(true).register(&ctx.within(&first));
    simple_sdk::Resource::builder("child2").value(true).register(&ctx.within(&second));
    other("child3").register(&ctx.within(&first));
    Ok(())
}
