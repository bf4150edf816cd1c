// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    let input = simple_sdk::Resource::builder("input").value(true).register(ctx).value();
    let this =
        Resource::component("components:index:MyComponent", "someComponent").input("input", &input).register(ctx);
    let res = simple_sdk::Resource::builder("someComponent-res").value(input).register(&ctx.within(&this));
    this.register_outputs(map! { "output" => res.value() });
    ctx.export("result", res.value());
    Ok(())
}
