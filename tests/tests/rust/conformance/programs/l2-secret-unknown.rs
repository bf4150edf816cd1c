// sdks: output@23.0.0
fn program(ctx: &Context) -> Result<()> {
    ctx.export("wrapped", output_sdk::Resource::builder("r").value(1).register(ctx).output().secret());
    Ok(())
}
