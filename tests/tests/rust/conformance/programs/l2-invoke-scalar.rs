// sdks: simple-invoke-with-scalar-return@17.0.0
fn program(ctx: &Context) -> Result<()> {
    ctx.export("scalar", simple_invoke_with_scalar_return_sdk::my_invoke_scalar().value("goodbye").invoke(ctx));
    Ok(())
}
