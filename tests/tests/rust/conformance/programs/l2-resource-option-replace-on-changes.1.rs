// sdks: replaceonchanges@25.0.0
fn program(ctx: &Context) -> Result<()> {
    let unchanged = false;
    use replaceonchanges_sdk::{ResourceA, ResourceB};
    let on = |paths: &[&str]| Options::new().replace_on_changes(paths.to_vec());
    let marked = [
        ("schemaReplace", true, unchanged, on(&[])),
        ("bothReplaceValue", unchanged, true, on(&["value"])),
        ("bothReplaceProp", true, unchanged, on(&["value"])),
        ("wrongPropChange", true, unchanged, on(&["value"])),
        ("multiplePropReplace", unchanged, true, on(&["value", "replaceProp"])),
    ];
    for (name, value, property, options) in marked {
        ResourceA::builder(name).value(value).replace_prop(property).with(options).register(ctx);
    }
    let unmarked = [
        ("optionReplace", unchanged, on(&["value"])),
        ("regularUpdate", unchanged, on(&[])),
        ("noChange", true, on(&["value"])),
    ];
    for (name, value, options) in unmarked {
        ResourceB::builder(name).value(value).with(options).register(ctx);
    }
    Ok(())
}
