use pulumi_coder_sdk::testing::Build;
use pulumi_sdk::{Result, Value, testing::MockStack};

fn run(build: Build) -> Result<MockStack> {
    build.variable("home_root", "/srv/homes").run(super::program)
}

#[test]
fn start_runs_the_agent_with_its_token() -> Result<()> {
    let stack = run(Build::start().parameter("port", 3000))?;
    assert_eq!(stack.resource("process")?.inputs["env"]["CODER_AGENT_TOKEN"], Value::from("main-token").secret());
    assert_eq!(stack.resource("preview")?.inputs["url"], "http://localhost:3000");
    Ok(())
}

#[test]
fn stop_keeps_only_the_home_whatever_is_renamed() -> Result<()> {
    let before = run(Build::start())?;
    let after = run(Build::stop().workspace("name", "new").owner("name", "new"))?;
    assert_eq!(after.all("compute:index:Command").len(), 1);
    assert_eq!(after.resource("home")?.protect, Some(true));
    assert_eq!(after.resource("home")?.inputs, before.resource("home")?.inputs);
    Ok(())
}
