//! The page on Rust.

use pulumi_coder_tests::tools;

use crate::{page::Page, terminal::Terminal, writing::live};

/// Runs the page's fragments on mocks, beside its own unit test.
const UNIT_TESTS: &str = r#"
#[cfg(test)]
mod tests {
    use super::*;
    use pulumi_coder_sdk::testing::Build;
    use pulumi_sdk::{Alias, Options, Output, Resource};

    COMPONENT
    UNIT_TEST

    #[test]
    fn fragments() -> Result<()> {
        let stack = Build::start().run(|ctx| {
            ctx.export("second", home(ctx, "second"));
            let network = Resource::component("my:index:Network", "network").register(ctx);
            OPTIONS
            ctx.export("first", home.name());
            Ok(())
        })?;
        assert_eq!(stack.resource("home")?.protect, Some(true));
        stack.resource("second-volume").map(drop)
    }
}
"#;

pub fn rust(page: &mut Page) -> Option<()> {
    let [starter, plain] = page.take("sh");
    let ([program, options, component, unit_test], [prebuilt]) = (page.take("rust"), page.take("yaml"));
    let mut terminal = Terminal::new();
    let _docker = terminal.use_docker()?;
    // The folder and settings of the Rust suite, so that the dependencies are compiled once for both.
    let target = tools().join("rust/target");
    terminal.set("CARGO_TARGET_DIR", &target);
    terminal.set("CARGO_PROFILE_DEV_DEBUG", "false");
    terminal.set("CARGO_INCREMENTAL", "0");

    terminal.sh(&starter).says("stop_keeps");
    let tests = UNIT_TESTS.replace("COMPONENT", &component).replace("OPTIONS", &options);
    terminal.write("my-template/src/main.rs", program + &tests.replace("UNIT_TEST", &unit_test));
    terminal.sh("cargo test; cd ..").says("2 passed").never_says("warning");
    assert_eq!(live(&terminal, "my-template")["parameters"][0]["name"], "cpus");

    // That project has no lock file, and would otherwise compile whatever was published last.
    terminal.set("CARGO_NET_OFFLINE", "true");
    terminal.sh(&plain).says("Hello, world");
    let prebuilt = prebuilt.replace("/opt/templates/docker", target.join("debug/program").to_str().unwrap());
    terminal.write("bare/Pulumi.yaml", format!("name: bare\n{prebuilt}"));
    terminal.sh("pulumi-coder start ../bare --json").says("Hello, world");
    Some(())
}
