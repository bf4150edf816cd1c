fn program(ctx: &Context) -> Result<()> {
    let json = Output::<Value>::gather(map! { "key" => "value" }).to_json();
    let component = Resource::component("my:custom:Component", "myComponent")
        .input("aNumber", 42)
        .input("aString", "hello")
        .input("aJson", json)
        .register(ctx);
    component.register_outputs(map! {});
    Ok(())
}
