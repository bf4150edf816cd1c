"""Plain values: parameters and the build's context."""

import json
import re
from pathlib import Path

import pulumi
import pulumi_coder as coder
import pytest
from pulumi_coder.testing import run

CASES = json.loads(
    (Path(__file__).parent.parent / "getters.json").read_text(encoding="utf-8").replace("oneOf", "one_of")
)


def read(getter, **build):
    return run(lambda: pulumi.export("value", getter()), **build).outputs["value"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_parameter_getters(case):
    values = []

    def program():
        coder.Parameter("region", default="eu")
        values.append(getattr(coder.Parameter("p", **case["declare"]), f"get_{case['get']}")())

    build = {"parameters": {"p": case["given"]} if "given" in case else {}, **case.get("build", {})}
    if "fails" in case:
        with pytest.raises(pulumi.RunError, match=re.escape(case["fails"])):
            run(program, **build)
    else:
        run(program, **build)
        assert repr(values) == repr([case["is"]])


def test_a_parameter_goes_by_its_name_input():
    assert read(lambda: coder.Parameter("logical", name="CPU count").get_int(), parameters={"CPU count": "3"}) == 3


def test_a_getter_explains_that_it_cannot_wait_for_an_output():
    def getter():
        return coder.Parameter("p", default=pulumi.Output.from_input("later")).get_string()

    assert read(getter, parameters={"p": "given"}) == "given"
    with pytest.raises(pulumi.RunError, match="its default is an Output"):
        read(getter)


def test_the_workspace_comes_from_config():
    build = {"transition": "stop", "url": "http://coder:3000", "workspace": {"name": "dev", "is_prebuild": True}}
    workspace = read(lambda: coder.get_workspace()._asdict(), **build)
    assert (workspace["name"], workspace["start_count"], workspace["prebuild_count"]) == ("dev", 0, 1)
    assert (workspace["id"], workspace["access_port"]) == ("00000000-0000-0000-0000-000000000000", 3000)


def test_a_claimed_prebuild_is_no_longer_a_prebuild():
    claimed = {"is_prebuild": True, "is_prebuild_claim": True}
    assert read(lambda: coder.get_workspace().is_prebuild, workspace=claimed) is False


def test_a_mistyped_transition_is_refused_rather_than_read_as_stop():
    with pytest.raises(pulumi.RunError, match="use start, stop or destroy"):
        read(coder.get_workspace, transition="Start")


def test_the_owners_tokens_are_secret():
    def program():
        owner = coder.get_workspace_owner()
        coder.Env("token", agent_id="a", name=owner.name, value=owner.session_token)

    env = run(program, owner={"name": "OWNER", "session_token": "t0ken"}).one("coder:index:Env")
    assert (env.inputs["name"], env.inputs["value"], env.secret_inputs) == ("OWNER", "t0ken", ["value"])


def test_only_loopback_hosts_of_urls_are_rewritten():
    script = "http://localhost:3000/ https://127.0.0.1/ http://[::1] http://localhost.example localhost"
    assert (
        read(lambda: coder.rewrite_localhost(script, "h"))
        == "http://h:3000/ https://h/ http://h http://localhost.example localhost"
    )
