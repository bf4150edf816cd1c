// sdks: simple@2.0.0
fn program(ctx: &Context) -> Result<()> {
    fn negating(
        ctx: &Context,
        token: &str,
        name: &str,
        input: bool,
        body: impl Fn(&Context, bool) -> Output<bool>,
    ) -> Output<bool> {
        let this = Resource::component(token, name).input("input", input).register(ctx);
        let output = body(&ctx.within(&this), !input);
        this.register_outputs(map! { "output" => output });
        output
    }
    let result = negating(ctx, "components:index:OuterComponent", "outerComponent", true, |ctx, input| {
        negating(ctx, "components:index:InnerComponent", "outerComponent-innerComponent", input, |ctx, value| {
            simple_sdk::Resource::builder("outerComponent-innerComponent-res").value(value).register(ctx).value()
        })
    });
    ctx.export("result", result);
    Ok(())
}
