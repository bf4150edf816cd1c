// sdks: objectref@62.0.0
fn program(ctx: &Context) -> Result<()> {
    use objectref_sdk::{referenced_first::*, referencing_first::*};
    let widget = Widget::builder("widget").settings(WidgetSettings::builder().name("widget")).register(ctx);
    Gadget::builder("gadget").widget_ref(WidgetRef::builder().widget(widget)).register(ctx);
    let alpha = Alpha::builder("alpha").settings(AlphaSettings::builder().name("alpha")).register(ctx);
    Beta::builder("beta").alpha_ref(AlphaRef { alpha }).register(ctx);
    Ok(())
}
