fn program(ctx: &Context) -> Result<()> {
    // The suite expects this text, which is the printer's customary filler.
    let filler = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut \
        labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation ullamco laboris nisi ut \
        aliquip ex ea commodo consequat. Duis aute irure dolor in reprehenderit in voluptate velit esse cillum dolore \
        eu fugiat nulla pariatur. Excepteur sint occaecat cupidatat non proident, sunt in culpa qui officia deserunt \
        mollit anim id est laborum.";
    let escapes = "Some ${common} \"characters\" 'that' need escaping: \\ (backslash), \t (tab), \u{1b} (escape), \
        \u{7} (bell), \0 (null), \u{e0021} (tag space)";
    ctx.export("empty", "");
    ctx.export("small", "Hello world!");
    ctx.export("emoji", "👋 \"Hello \u{1019b}!\" 😊");
    ctx.export("escape", escapes);
    ctx.export("escapeNewline", escapes.replace("\t (tab)", "\n (newline), \t (tab)"));
    ctx.export("large", format!("{filler}\n").repeat(150));
    Ok(())
}
