fn program(ctx: &Context) -> Result<()> {
    let stash = Stash::new(ctx, "myStash", "test");
    ctx.export("stashInput", stash.latest());
    ctx.export("stashOutput", stash.kept());
    Ok(())
}
