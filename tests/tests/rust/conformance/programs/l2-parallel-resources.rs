// sdks: sync@3.0.0-alpha.1.internal+exp.sha.2143768
fn program(ctx: &Context) -> Result<()> {
    for number in 1..=3 {
        sync_sdk::Block::builder(format!("block-{number}")).register(ctx);
    }
    Ok(())
}
