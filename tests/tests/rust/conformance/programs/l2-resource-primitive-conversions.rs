// sdks: primitive@7.0.0
fn program(ctx: &Context) -> Result<()> {
    let config = ctx.config();
    let (flag, word): (bool, bool) = (config.require("plainBool")?, config.require("plainString")?);
    let (integer, digits): (i64, i64) = (config.require("plainInteger")?, config.require("plainNumericString")?);
    let number: f64 = config.require("plainNumber")?;
    let (numbers, flags) = (list![integer, digits, number], map! { "fromBool" => flag, "fromString" => word });
    let base = |name| primitive_sdk::Resource::builder(name).number_array(&numbers).boolean_map(&flags);
    base("plainValues").boolean(word).float(integer).integer(digits).string(number.to_string()).register(ctx);
    base("secretValues")
        .boolean(config.require_secret::<bool>("secretString")?)
        .float(config.require_secret::<i64>("secretInteger")?)
        .integer(config.require_secret::<i64>("secretNumericString")?)
        .string(config.require_secret::<String>("secretNumber")?)
        .register(ctx);
    let reply = primitive_sdk::invoke()
        .boolean(word)
        .float(integer)
        .integer(digits)
        .string(flag.to_string())
        .number_array(&numbers)
        .boolean_map(&flags)
        .invoke(ctx);
    primitive_sdk::Resource::builder("invokeValues")
        .boolean(reply.map(|all| all.boolean))
        .float(reply.map(|all| all.float))
        .integer(reply.map(|all| all.integer))
        .string(reply.map(|all| all.string))
        .number_array(reply.map(|all| all.number_array))
        .boolean_map(reply.map(|all| all.boolean_map))
        .register(ctx);
    Ok(())
}
