// sdks: nestedobject@1.42.0
fn program(ctx: &Context) -> Result<()> {
    use nestedobject_sdk::{Container, Target, get_values};
    let source = Container::builder("source").inputs(["alpha", "bravo", "charlie"]).register(ctx);
    let later = ctx.clone();
    get_values().names(source.inputs()).invoke(ctx).map(move |reply| {
        for (index, name) in reply.results.iter().enumerate() {
            Target::builder(format!("routes-{index}")).name(name).register(&later);
        }
    });
    Ok(())
}
