// runs: 6
// crates: unicode-segmentation@1
fn program(ctx: &Context) -> Result<()> {
    use unicode_segmentation::UnicodeSegmentation;
    let text: String = ctx.config().require("aString")?;
    let parts: Vec<_> = text.split('-').collect();
    ctx.export("lengthResult", text.graphemes(true).count());
    ctx.export("joinResult", parts.join("|"));
    ctx.export("splitResult", parts);
    ctx.export("interpolateResult", pulumi::format!("prefix-{}", text));
    Ok(())
}
