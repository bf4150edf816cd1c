// sdks: nestedobject@1.42.0
fn program(ctx: &Context) -> Result<()> {
    use nestedobject_sdk::{Container, MapContainer, Target};
    let list = Container::builder("container").inputs(["alpha", "bravo"]).register(ctx);
    let map = MapContainer::builder("mapContainer").tags(map! { "k1" => "charlie", "k2" => "delta" }).register(ctx);
    let ctx = ctx.clone();
    list.details().zip(&map.tags()).map(move |(details, tags)| {
        for (index, detail) in details.iter().enumerate() {
            Target::builder(format!("listOutput-{index}")).name(&detail.value).register(&ctx);
        }
        for (key, value) in tags {
            Target::builder(format!("mapOutput-{key}")).name(format!("{key}=>{value}")).register(&ctx);
        }
    });
    Ok(())
}
