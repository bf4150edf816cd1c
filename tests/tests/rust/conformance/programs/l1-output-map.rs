fn program(ctx: &Context) -> Result<()> {
    let escapes = "Some ${common} \"characters\" 'that' need escaping: \\ (backslash), \t (tab), \u{1b} (escape), \
        \u{7} (bell), \0 (null), \u{e0021} (tag space)";
    ctx.export("empty", map! {});
    ctx.export("strings", map! { "greeting" => "Hello, world!", "farewell" => "Goodbye, world!" });
    let mut awkward = map! { "" => "empty key", "empty value" => "", "dunder value" => "__dunder", escapes => escapes };
    for word in ["type", "internal", "provider", "version"] {
        awkward.insert(format!("__{word}"), format!("dunder {word}"));
    }
    ctx.export("adversarialStrings", awkward);
    ctx.export("numbers", map! { "1" => 1, "2" => 2 });
    let keys = ["my.key", "my-key", "my_key", "MY_KEY", "mykey", "MYKEY"];
    ctx.export("keys", keys.into_iter().zip(1..).collect::<BTreeMap<_, i32>>());
    Ok(())
}
