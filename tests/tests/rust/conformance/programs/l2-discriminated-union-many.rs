// sdks: discriminated-union-many@49.0.0
fn program(ctx: &Context) -> Result<()> {
    use discriminated_union_many_sdk::*;
    let example = |number: u8| Example::builder(format!("example{number}"));
    example(1).union_of(Variant1::builder().payload("p1").extra("e1")).register(ctx);
    example(2).union_of(Variant2::builder().payload("p2").extra("e2")).register(ctx);
    example(3).union_of(Variant3::builder().payload("p3").count(3)).register(ctx);
    example(4).union_of(Variant4::builder().payload("p4").enabled(true)).register(ctx);
    example(5).union_of(Variant5::builder().payload("p5").label("l5")).register(ctx);
    example(6).union_of(Variant6::builder().payload("p6").code(6)).register(ctx);
    example(7).union_of(Variant7::builder().payload("p7").message("m7")).register(ctx);
    example(8).union_of(Variant8::builder().payload("p8").size(8)).register(ctx);
    example(9).union_of(Variant9::builder().payload("p9").flag(false)).register(ctx);
    example(10).union_of(Variant10::builder().payload("p10").note("n10")).register(ctx);
    let subset = SubsetExample::builder("subset1").union_of(Variant3::builder().payload("sp").count(33)).register(ctx);
    let third = subset.union_of().try_map(|union| match union {
        Some(Variant1OrVariant2OrVariant3::Variant3(third)) => Ok(third),
        _ => Err("the union was read as another member".into()),
    });
    example(11).union_of(third).register(ctx);
    Ok(())
}
