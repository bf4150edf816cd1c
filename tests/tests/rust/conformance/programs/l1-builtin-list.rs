// runs: 3
fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (list, short): (Vec<String>, Vec<String>) = (config.require("aList")?, config.require("singleOrNoneList")?);
    if short.len() > 1 {
        return Err("singleOrNoneList has more than one item".into());
    }
    ctx.export("elementOutput1", &list[1]);
    ctx.export("elementOutput2", &list[2]);
    ctx.export("joinOutput", list.join("|"));
    ctx.export("lengthOutput", list.len());
    ctx.export("splitOutput", config.require::<String>("aString")?.split('-').collect::<Vec<_>>());
    ctx.export("singleOrNoneOutput", [short.first()]);
    Ok(())
}
