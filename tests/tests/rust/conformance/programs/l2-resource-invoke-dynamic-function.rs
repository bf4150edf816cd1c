// sdks: any-type-function@15.0.0
fn program(ctx: &Context) -> Result<()> {
    let reply = any_type_function_sdk::dyn_list_to_dyn().inputs(list!["hello", "hello", map! {}]).invoke(ctx);
    ctx.export("dynamic", reply.map(|reply| reply.result));
    Ok(())
}
