// sdks: simple-invoke@10.0.0 component@13.3.7
fn program(ctx: &Context) -> Result<()> {
    let keys = ["my key", "my.key", "my-key", "my_key", "MY_KEY", "myKey", "__type", "__internal"];
    let words: BTreeMap<_, _> =
        keys.into_iter().zip(["one", "two", "three", "four", "five", "six", "seven", "eight"]).collect();
    let callable = component_sdk::ComponentCallable::builder("callable").value("unused").register(ctx);
    ctx.export(
        "invokeResult",
        simple_invoke_sdk::echo_map().string_map(&words).invoke(ctx).map(|reply| reply.string_map),
    );
    ctx.export("callResult", callable.echo_map().string_map(&words).call(ctx).map(|reply| reply.string_map));
    Ok(())
}
