// sdks: names@6.0.0
fn program(ctx: &Context) -> Result<()> {
    use names_sdk::*;
    ResMap::builder("res1").value(true).register(ctx);
    ResArray::builder("res2").value(true).register(ctx);
    ResList::builder("res3").value(true).register(ctx);
    ResResource::builder("res4").value(true).register(ctx);
    mod_::Res::builder("res5").value(true).register(ctx);
    mod_::nested::Res::builder("res6").value(true).register(ctx);
    Ok(())
}
