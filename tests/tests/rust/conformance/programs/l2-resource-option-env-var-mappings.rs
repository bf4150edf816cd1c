// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let options = Options::new().env_var_mapping("MY_VAR", "PROVIDER_VAR").env_var_mapping("OTHER_VAR", "TARGET_VAR");
    simple_sdk::Provider::builder("prov").with(options).register(ctx);
    Ok(())
}
