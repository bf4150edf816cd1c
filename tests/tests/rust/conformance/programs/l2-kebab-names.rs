// sdks: kebab-names@52.0.0
fn program(ctx: &Context) -> Result<()> {
    use kebab_names_sdk::kebab_module::*;
    let first = SomeResource::builder("first")
        .the_input(true)
        .nested(NestedInput::builder().nested_value("nested"))
        .register(ctx);
    AnotherResource::builder("second").the_input(first.the_output().map(|item| item.nested_output)).register(ctx);
    ctx.export("theOutput", first.the_output());
    ctx.export(
        "invoked",
        do_something()
            .the_input("hello")
            .nested(DefaultsInput::builder().value("nested"))
            .invoke(ctx)
            .map(|reply| reply.the_output),
    );
    Ok(())
}
