// sdks: alpha@3.0.0-alpha.1.internal+exp.sha.12345678
fn program(ctx: &Context) -> Result<()> {
    alpha_sdk::Resource::builder("res").value(true).register(ctx);
    Ok(())
}
