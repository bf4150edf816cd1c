// sdks: scalar-returns@21.0.0
fn program(ctx: &Context) -> Result<()> {
    use scalar_returns_sdk::{invoke_array, invoke_map, invoke_secret};
    ctx.export("secret", invoke_secret().value("goodbye").invoke(ctx));
    ctx.export("array", invoke_array().value("the word").invoke(ctx));
    ctx.export("map", invoke_map().value("hello").invoke(ctx));
    ctx.export("secretMap", invoke_map().value("secret").invoke(ctx));
    Ok(())
}
