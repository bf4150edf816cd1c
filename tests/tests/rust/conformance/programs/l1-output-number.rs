fn program(ctx: &Context) -> Result<()> {
    ctx.export("zero", 0);
    ctx.export("one", 1);
    ctx.export("e", 2.718);
    ctx.export("minInt32", i32::MIN);
    ctx.export("max", f64::MAX);
    ctx.export("min", f64::from_bits(1));
    Ok(())
}
