fn program(ctx: &Context) -> Result<()> {
    let stash = Stash::new(ctx, "myStash", map! { "key" => ["value", "s"], "" => false });
    ctx.export("stashInput", stash.latest());
    ctx.export("stashOutput", stash.kept());
    Ok(())
}
