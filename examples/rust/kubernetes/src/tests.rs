use pulumi_coder_sdk::testing::Build;
use pulumi_sdk::{Result, Value, testing::MockStack};

fn run(build: Build) -> Result<MockStack> {
    build.variable("image", "ubuntu").variable("namespace", "coder").run(super::program)
}

#[test]
fn start_runs_the_agent_with_the_chosen_size() -> Result<()> {
    let stack = run(Build::start().parameter("memory", 8))?;
    let container = &stack.resource("workspace")?.inputs["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(container["env"][0]["value"], Value::from("main-token").secret());
    assert_eq!(container["resources"]["limits"]["memory"], "8Gi");
    Ok(())
}

#[test]
fn stop_keeps_the_home() -> Result<()> {
    let stack = run(Build::stop())?;
    assert_eq!(stack.resource("home")?.protect, Some(true));
    assert!(stack.resource("workspace").is_err());
    Ok(())
}

#[test]
fn claiming_a_prebuild_changes_no_infrastructure() -> Result<()> {
    let prebuild =
        run(Build::start().workspace("name", "spare").workspace("is_prebuild", true).owner("name", "prebuilds"))?;
    let claim = Build::start().workspace("name", "mine").workspace("is_prebuild_claim", true);
    let claimed = run(claim.owner("id", "2").owner("name", "user").owner("email", "user@example.com"))?;
    for name in ["home", "workspace"] {
        assert_eq!(claimed.resource(name)?.inputs, prebuild.resource(name)?.inputs);
    }
    Ok(())
}
