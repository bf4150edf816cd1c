// sdks: subpackage@2.0.0
fn program(ctx: &Context) -> Result<()> {
    ctx.export(
        "parameterValue",
        subpackage_sdk::do_hello_world().input("goodbye").invoke(ctx).map(|reply| reply.output),
    );
    Ok(())
}
