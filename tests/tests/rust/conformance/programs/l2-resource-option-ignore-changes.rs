// sdks: nestedobject@1.42.0
fn program(ctx: &Context) -> Result<()> {
    use nestedobject_sdk::{Detail, MapContainer, Receiver, Target};
    Receiver::builder("receiverIgnore")
        .details([Detail::builder().key("a").value("b")])
        .with(Options::new().ignore_changes(["details[0].key"]))
        .register(ctx);
    let paths = ["tags.env", r#"tags["with.dot"]"#, r#"tags["with escaped \""]"#];
    MapContainer::builder("mapIgnore")
        .tags(map! { "env" => "prod" })
        .with(Options::new().ignore_changes(paths))
        .register(ctx);
    Target::builder("noIgnore").name("nothing").register(ctx);
    Ok(())
}
