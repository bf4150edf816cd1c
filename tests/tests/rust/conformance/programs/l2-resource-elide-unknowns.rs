// sdks: simple@2.0.0 output@23.0.0
fn program(ctx: &Context) -> Result<()> {
    let provider = output_sdk::Provider::builder("prov").elide_unknowns(true).register(ctx);
    let options = Options::new().provider(&provider);
    let unknown = output_sdk::Resource::builder("unknown").value(1).with(options.clone()).register(ctx);
    let complex = output_sdk::ComplexResource::builder("complex").value(1).with(options).register(ctx);
    let texts = [
        ("", unknown.output()),
        ("Array", complex.output_array().map(|list| list[0].clone())),
        ("Map", complex.output_map().map(|map| map["x"].clone())),
        ("Object", complex.output_object().map(|data| data.output)),
    ];
    for (suffix, text) in texts {
        simple_sdk::Resource::builder(format!("res{suffix}")).value(text.map(|text| text == "hello")).register(ctx);
        ctx.export(&format!("out{suffix}"), text);
    }
    Ok(())
}
