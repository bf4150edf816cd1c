// runs: 3
fn program(ctx: &Context) -> Result<()> {
    let (from, to): (i64, i64) = (ctx.config().require("from")?, ctx.config().require("to")?);
    for (name, range) in [
        ("rangeTo", 0..to),
        ("rangeFromTo", from..to),
        ("literalTo", 0..3),
        ("literalFromTo", 2..5),
        ("literalEmpty", 3..3),
    ] {
        ctx.export(name, range.collect::<Vec<_>>());
    }
    Ok(())
}
