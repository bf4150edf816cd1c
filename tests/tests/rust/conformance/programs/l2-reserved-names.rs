// sdks: reservednames@51.0.0
fn program(ctx: &Context) -> Result<()> {
    use reservednames_sdk::{ElementType, ElementTypeType};
    let element =
        ElementType::builder("elem").element_type(ElementTypeType::builder().element_type("nested")).register(ctx);
    ctx.export("elementType", element.element_type());
    ctx.export("nested", element.element_type().map(|inner| inner.element_type));
    Ok(())
}
