from pathlib import Path

from pulumi_coder.testing import run

TEMPLATE = Path(__file__).parent
HOME, WORKSPACE = "kubernetes:core/v1:PersistentVolumeClaim", "kubernetes:apps/v1:Deployment"


def test_start_runs_the_agent_with_the_chosen_size():
    stack = run(TEMPLATE, parameters={"memory": 8})
    token = stack.one("coder:index:Agent").outputs["token"]
    [container] = stack.one(WORKSPACE).inputs["spec"]["template"]["spec"]["containers"]
    assert container["env"] == [{"name": "CODER_AGENT_TOKEN", "value": token}]
    assert container["resources"]["limits"]["memory"] == "8Gi"


def test_stop_keeps_the_home():
    stack = run(TEMPLATE, transition="stop")
    assert stack.one(HOME).protect
    assert not stack.all(WORKSPACE)


def test_claiming_a_prebuild_changes_no_infrastructure():
    prebuild = run(TEMPLATE, workspace={"name": "spare", "is_prebuild": True}, owner={"name": "prebuilds"})
    owner = {"id": "2", "name": "user", "full_name": "User", "email": "user@example.com"}
    claimed = run(TEMPLATE, workspace={"name": "mine", "is_prebuild_claim": True}, owner=owner)
    for kind in (HOME, WORKSPACE):
        assert claimed.one(kind).inputs == prebuild.one(kind).inputs
