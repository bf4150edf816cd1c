// sdks: output@23.0.0
fn program(ctx: &Context) -> Result<()> {
    for (suffix, elide) in [("Elided", Some(true)), ("NotElided", None)] {
        let provider = output_sdk::Provider::builder(format!("prov{suffix}")).elide_unknowns(elide).register(ctx);
        let name = format!("topLevel{suffix}");
        let res = output_sdk::Resource::builder(&name).value(1).with(Options::new().provider(&provider)).register(ctx);
        ctx.export(&name, res.secret_output());
    }
    Ok(())
}
