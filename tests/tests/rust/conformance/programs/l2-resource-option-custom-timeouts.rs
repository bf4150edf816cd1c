// sdks: simple@2.0.0
// runs: 3
fn program(ctx: &Context) -> Result<()> {
    let minutes = |count: f64| std::time::Duration::from_secs_f64(count * 60.0);
    let given: String = ctx.config().require("createTimeout")?;
    let (count, unit) = given.split_at(given.len() - 1);
    let given = minutes(count.parse::<f64>()? * if unit == "h" { 60.0 } else { 1.0 });
    let all = Options::new()
        .create_timeout(minutes(2.0))
        .update_timeout(minutes(4.0))
        .delete_timeout(minutes(1.0))
        .read_timeout(minutes(5.0));
    let cases = [
        ("noTimeouts", Options::new()),
        ("createOnly", Options::new().create_timeout(minutes(5.0))),
        ("updateOnly", Options::new().update_timeout(minutes(10.0))),
        ("deleteOnly", Options::new().delete_timeout(minutes(3.0))),
        ("readOnly", Options::new().read_timeout(minutes(9.0))),
        ("allTimeouts", all),
        ("configTimeout", Options::new().create_timeout(given)),
    ];
    for (name, options) in cases {
        simple_sdk::Resource::builder(name).value(true).with(options).register(ctx);
    }
    Ok(())
}
