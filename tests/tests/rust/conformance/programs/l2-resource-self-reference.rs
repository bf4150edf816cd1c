// sdks: selfref@54.0.0
fn program(ctx: &Context) -> Result<()> {
    let root = selfref_sdk::Node::builder("root").register(ctx);
    selfref_sdk::Node::builder("child")
        .parent(&root)
        .parents([&root])
        .named_parents(map! { "root" => root })
        .parent_or_name(&root)
        .register(ctx);
    Ok(())
}
