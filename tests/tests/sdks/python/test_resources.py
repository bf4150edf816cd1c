"""The generated classes, and the mocks that they are tested with."""

import subprocess
import sys

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute
import pytest
from pulumi_coder.testing import run


def test_nested_fields_get_wire_names_and_map_keys_are_left_alone():
    def program():
        policy = pulumi.Output.from_input({"ttl": 3600})
        coder.WorkspacePreset(
            "large",
            parameters={"display_name": "a", "expirationPolicy": "b"},
            prebuilds={"instances": 2, "expiration_policy": policy, "scheduling": None},
        )

    assert run(program).one("coder:index:WorkspacePreset").inputs == {
        "parameters": {"display_name": "a", "expirationPolicy": "b"},
        "prebuilds": {"instances": 2, "expirationPolicy": {"ttl": 3600}},
    }


def test_an_object_inside_an_output_keeps_its_secrecy_and_dependencies():
    def program():
        first = coder.Agent("first", os="linux", arch="amd64")
        items = first.token.apply(lambda token: [{"key": "k", "script": token, "interval": 1, "display_name": "K"}])
        coder.Agent("second", os="linux", arch="amd64", metadata=items)

    stack = run(program)
    second = stack.one("coder:index:Agent", "second")
    assert second.inputs["metadata"] == [{"key": "k", "script": "first-token", "interval": 1, "displayName": "K"}]
    assert second.secret_inputs == ["metadata"]
    assert second.dependencies == [stack.one("coder:index:Agent", "first").urn]


def test_outputs_come_back_in_python_terms():
    def program():
        metadata = [{"key": "k", "script": "s", "interval": 5, "display_name": "K"}]
        agent = coder.Agent("main", os="linux", arch="amd64", env={"myName": "a"}, metadata=metadata, order=1)
        pulumi.export("seen", pulumi.Output.all(agent.metadata, agent.env, agent.order).apply(repr))

    seen = run(program).outputs["seen"]
    assert "'display_name': 'K'" in seen
    assert "'interval': 5" in seen
    assert ".0" not in seen
    assert seen.endswith("{'myName': 'a'}, 1]")


def test_a_mistyped_field_is_named_with_the_choices():
    with pytest.raises(TypeError, match=r'WorkspacePreset "large": prebuilds has no field .ttl.; its fields are inst'):
        run(lambda: coder.WorkspacePreset("large", prebuilds={"instances": 1, "ttl": 0}))


def test_option_paths_may_use_python_names():
    options = pulumi.ResourceOptions(
        ignore_changes=["display_apps.web_terminal", "metadata[0].display_name", "env.my_name", 'env["a.b_c"]', "*"]
    )
    agent = run(lambda: coder.Agent("main", options, os="linux", arch="amd64")).one("coder:index:Agent")
    assert agent.ignore_changes == [
        "displayApps.webTerminal",
        "metadata[0].displayName",
        "env.my_name",
        'env["a.b_c"]',
        "*",
    ]
    assert options.ignore_changes[0] == "display_apps.web_terminal"


def test_mocks_take_outputs_and_function_results_from_the_test():
    def program():
        pulumi.export("stdout", compute.Command("who", create="whoami").stdout)
        pulumi.export("zone", pulumi.runtime.invoke("cloud:index:getZone", {}).value["name"])

    stack = run(program, outputs=lambda _: {"stdout": "me"}, calls={"cloud:index:getZone": {"name": "z"}})
    assert stack.outputs == {"stdout": "me", "zone": "z"}
    with pytest.raises(AssertionError, match="found 0; the program declared compute:index:Command who"):
        stack.one("coder:index:Agent")


def test_a_folder_runs_afresh_each_time_with_its_variables(tmp_path):
    project = "name: demo\nruntime: python\nconfig:\n  size: {type: integer, default: 3}\n"
    (tmp_path / "Pulumi.yml").write_text(project, encoding="utf-16")
    (tmp_path / "__main__.py").write_text("import part\n")
    (tmp_path / "part.py").write_text("import pulumi\npulumi.export('size', pulumi.Config().require_int('size'))\n")
    assert run(tmp_path).outputs == {"size": 3}
    assert run(tmp_path, variables={"size": 4}).outputs == {"size": 4}


def test_importing_the_sdks_loads_no_types_and_no_mocks():
    code = (
        "import sys, pulumi; before = set(sys.modules); import pulumi_coder, pulumi_compute;"
        "print(*(name for name in set(sys.modules) - before if name.split('.')[-1][0] != '_'))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout
    assert set(loaded.split()) == {"pulumi_coder", "pulumi_compute"}
