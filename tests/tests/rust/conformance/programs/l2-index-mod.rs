// sdks: index-mod@35.0.0
fn program(ctx: &Context) -> Result<()> {
    use index_mod_sdk::index_mine::{self as outer, nested};
    let first = outer::Resource::builder("res1")
        .text(outer::concat_world().value("hello").invoke(ctx).map(|reply| reply.result))
        .register(ctx);
    ctx.export("out1", first.call().input("x").call(ctx).map(|reply| reply.output));
    let second = nested::Resource::builder("res2")
        .text(nested::concat_world().value("goodbye").invoke(ctx).map(|reply| reply.result))
        .register(ctx);
    ctx.export("out2", second.call().input("xx").call(ctx).map(|reply| reply.output));
    Ok(())
}
