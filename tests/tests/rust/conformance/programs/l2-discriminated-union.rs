// sdks: discriminated-union@31.0.0
fn program(ctx: &Context) -> Result<()> {
    use discriminated_union_sdk::{Example, VariantOne, VariantTwo};
    let listed = VariantOne::builder().field1("v1 array(union)");
    Example::builder("example1")
        .union_of(VariantOne::builder().field1("v1 union"))
        .array_of_union_of([&listed])
        .register(ctx);
    Example::builder("example2")
        .union_of(VariantTwo::builder().field2("v2 union"))
        .array_of_union_of(list![VariantTwo::builder().field2("v2 array(union)"), listed])
        .register(ctx);
    Ok(())
}
