// sdks: plaincomponent@36.0.0
fn program(ctx: &Context) -> Result<()> {
    use plaincomponent_sdk::{Component, Settings};
    let settings = Settings::builder().enabled(true).tags(map! { "env" => "test" });
    ctx.export("label", Component::builder("myComponent").name("my-resource").settings(settings).register(ctx).label());
    Ok(())
}
