from pathlib import Path

from pulumi_coder.testing import run

TEMPLATE = Path(__file__).parent


def test_start_runs_the_agent_with_its_token():
    stack = run(TEMPLATE, parameters={"port": 3000})
    token = stack.one("coder:index:Agent").outputs["token"]
    assert stack.one("compute:index:Command", "process").inputs["env"]["CODER_AGENT_TOKEN"] == token
    assert stack.one("coder:index:App").inputs["url"] == "http://localhost:3000"


def test_stop_keeps_only_the_home_whatever_is_renamed():
    before = run(TEMPLATE).one("compute:index:Command", "home")
    after = run(TEMPLATE, transition="stop", workspace={"name": "new"}, owner={"name": "new"})
    home = after.one("compute:index:Command")
    assert home.protect
    assert home.inputs == before.inputs
