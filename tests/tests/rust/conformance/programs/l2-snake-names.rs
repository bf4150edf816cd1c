// sdks: snake-names@33.0.0
fn program(ctx: &Context) -> Result<()> {
    use snake_names_sdk::cool_module::{AnotherResource, Entry, NestedInput, SomeResource, some_data};
    let first = SomeResource::builder("first")
        .the_input(true)
        .nested(NestedInput::builder().nested_value("nested"))
        .register(ctx);
    ctx.export("theOutput", first.the_output());
    let text = first.the_output().map(|all| all["someKey"][0].nested_output.clone());
    let reply = some_data().the_input(text).nested([Entry::builder().value("fuzz")]).invoke(ctx);
    AnotherResource::builder("third")
        .the_input(reply.map(|reply| reply.nested_output[0]["key"].value.clone()))
        .register(ctx);
    Ok(())
}
