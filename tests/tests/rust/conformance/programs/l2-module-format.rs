// sdks: module-format@29.0.0
fn program(ctx: &Context) -> Result<()> {
    use module_format_sdk::{self as top, mod_ as outer, mod_::nested};
    macro_rules! exercise {
        ($module:ident, $number:literal, $word:literal, $input:literal) => {
            let text = $module::concat_world().value($word).invoke(ctx).map(|reply| reply.result);
            let res = $module::Resource::builder(concat!("res", $number)).text(text).register(ctx);
            ctx.export(concat!("out", $number), res.call().input($input).call(ctx).map(|reply| reply.output));
        };
    }
    exercise!(outer, 1, "hello", "x");
    exercise!(outer, 2, "goodbye", "xx");
    exercise!(nested, 3, "hello", "x");
    exercise!(nested, 4, "goodbye", "xx");
    exercise!(top, 5, "bonjour", "x");
    exercise!(top, 6, "youkoso", "xx");
    exercise!(top, 7, "guten tag", "xxx");
    Ok(())
}
