fn program(ctx: &Context) -> Result<()> {
    // The suite expects this text, which is the printer's customary filler.
    let filler = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut \
        labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation ullamco laboris nisi ut \
        aliquip ex ea commodo consequat. Duis aute irure dolor in reprehenderit in voluptate velit esse cillum dolore \
        eu fugiat nulla pariatur. Excepteur sint occaecat cupidatat non proident, sunt in culpa qui officia deserunt \
        mollit anim id est laborum.";
    ctx.export("empty", list![]);
    ctx.export("small", ["Hello", "World"]);
    ctx.export("numbers", [0, 1, 2, 3, 4, 5]);
    ctx.export("nested", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]);
    ctx.export("large", [filler; 150]);
    Ok(())
}
