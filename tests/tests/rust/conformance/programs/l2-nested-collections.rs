// sdks: nestedcollections@50.0.0
fn program(ctx: &Context) -> Result<()> {
    let foo = nestedcollections_sdk::Foo::builder("foo").register(ctx);
    ctx.export("secondProp", foo.condition_sets().map(|sets| sets[0][0][1].prop.clone()));
    ctx.export("leaf", foo.private_endpoint().map(|tree| tree["outer"]["inner"]["leaf"].clone()));
    Ok(())
}
