// sdks: output@23.0.0
fn program(ctx: &Context) -> Result<()> {
    let res = output_sdk::ComplexResource::builder("res").value(1).register(ctx);
    for (infix, source, present) in [("", res.output_map(), "x"), ("Object", res.output_object().cast(), "output")] {
        let entries = |map: BTreeMap<String, String>| {
            map.iter().map(|(key, value)| map! { "key" => key, "value" => value }).collect::<Vec<Map<Value>>>()
        };
        let lookup = |key| source.map(move |map| map.get::<str>(key).cloned().unwrap_or("default".into()));
        ctx.export(&format!("entries{infix}Output"), source.map(entries));
        ctx.export(&format!("lookup{infix}Output"), lookup(present));
        ctx.export(&format!("lookup{infix}OutputDefault"), lookup("absent"));
        ctx.export(&format!("length{infix}Output"), source.map(|map| map.len()));
    }
    Ok(())
}
