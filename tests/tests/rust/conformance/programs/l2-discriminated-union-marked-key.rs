// sdks: discriminated-union-marked-key@53.0.0
fn program(ctx: &Context) -> Result<()> {
    use discriminated_union_marked_key_sdk::{Example, VariantTwo};
    let first = Example::builder("first").union_in(VariantTwo::builder().field2("known")).register(ctx);
    let second = Example::builder("second").union_in(first.union_out()).register(ctx);
    ctx.export("out", second.union_out());
    Ok(())
}
