// sdks: keywords@20.0.0
fn program(ctx: &Context) -> Result<()> {
    use keywords_sdk::{SomeResource, lambda, module};
    let first =
        SomeResource::builder("firstResource").builtins("builtins").lambda("lambda").property("property").register(ctx);
    SomeResource::builder("secondResource")
        .builtins(first.builtins())
        .lambda(first.lambda())
        .property(first.property())
        .register(ctx);
    lambda::SomeResource::builder("lambdaModuleResource")
        .builtins("builtins")
        .lambda("lambda")
        .property("property")
        .register(ctx);
    module::Lambda::builder("lambdaResource").builtins("builtins").lambda("lambda").property("property").register(ctx);
    Ok(())
}
