// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let parent = simple_sdk::Resource::builder("parent").value(true).register(ctx);
    let declare = |name, alias, ctx: &Context| {
        simple_sdk::Resource::builder(name).value(true).with(Options::new().alias(alias)).register(ctx)
    };
    let within = ctx.within(&parent);
    let former = declare(
        "aliasURN",
        Alias::urn("urn:pulumi:test::l2-resource-option-alias::simple:index:Resource::aliasURN"),
        &within,
    );
    declare("aliasNewName", Alias::new().name("aliasName"), ctx);
    declare("aliasNoParent", Alias::new().no_parent(), &within);
    declare("aliasParent", Alias::new().parent(&former), &within);
    declare("aliasType", Alias::new().type_token("component:index:Custom"), ctx);
    Ok(())
}
