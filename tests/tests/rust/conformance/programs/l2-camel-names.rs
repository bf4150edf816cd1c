// sdks: camel-names@19.0.0
fn program(ctx: &Context) -> Result<()> {
    use camel_names_sdk::cool_module::SomeResource;
    let first = SomeResource::builder("firstResource").the_input(true).register(ctx);
    SomeResource::builder("secondResource").the_input(first.the_output()).register(ctx);
    SomeResource::builder("thirdResource").the_input(true).resource_name("my-cluster").register(ctx);
    Ok(())
}
