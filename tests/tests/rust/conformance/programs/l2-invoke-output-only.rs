// sdks: output-only-invoke@24.0.0
fn program(ctx: &Context) -> Result<()> {
    for word in ["hello", "goodbye"] {
        ctx.export(word, output_only_invoke_sdk::my_invoke().value(word).invoke(ctx).map(|reply| reply.result));
    }
    Ok(())
}
