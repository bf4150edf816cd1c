fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (text, list): (String, Vec<String>) = (config.require("aString")?, config.require("aList")?);
    let json = |value: Encoded| Output::<Value>::gather(value).to_json();
    ctx.export("stringOutput", json(text.encode()));
    ctx.export("numberOutput", json(config.require::<f64>("aNumber")?.encode()));
    ctx.export("boolOutput", json(true.encode()));
    ctx.export("arrayOutput", json(["x", "y", "z"].encode()));
    ctx.export("objectOutput", Output::<Value>::gather(map! { "key" => "value", "count" => 1 }).to_json());
    let nested = map! { "anObject" => map! { "name" => text, "items" => list }, "a_secret" => config.require_secret::<String>("aSecret")? };
    ctx.export("nestedOutput", Output::<Value>::gather(nested).to_json());
    Ok(())
}
