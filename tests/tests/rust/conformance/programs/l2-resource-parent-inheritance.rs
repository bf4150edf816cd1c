// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = simple_sdk::Provider::builder("provider").register(ctx);
    let declare = |name, options| simple_sdk::Resource::builder(name).value(true).with(options).register(ctx);
    let provided = declare("parent1", Options::new().provider(&provider));
    declare("child1", Options::new().parent(&provided));
    declare("orphan1", Options::new());
    let guarded = declare("parent2", Options::new().protect(true).retain_on_delete(true));
    declare("child2", Options::new().parent(&guarded));
    declare("child3", Options::new().parent(&guarded).protect(false).retain_on_delete(false));
    declare("orphan2", Options::new());
    Ok(())
}
