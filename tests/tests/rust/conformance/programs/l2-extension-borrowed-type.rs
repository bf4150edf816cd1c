// sdks: myborrow@3.0.0 borrowbase@56.0.0
fn program(ctx: &Context) -> Result<()> {
    let widget = myborrow_sdk::Widget::builder("widget").register(ctx);
    ctx.export("metadataName", widget.metadata().map(|metadata| metadata["name"].clone()));
    Ok(())
}
