"""A preset with prebuilds, whose parameter's name comes from an Output."""

import pulumi_coder as coder
from parts import nested_parameters, windows_workspace

windows_workspace()
sample = coder.Parameter("sample", name="Sample", type="string", description="blah blah", default="ok")
coder.WorkspacePreset(
    "MyFirstProject",
    name="My First Project",
    parameters=sample.name.apply(lambda name: {name: "A1B2C3"}),
    prebuilds={
        "instances": 4,
        "expiration_policy": {"ttl": 86400},
        "scheduling": {
            "timezone": "America/Los_Angeles",
            "schedules": [{"cron": "* 8-18 * * 1-5", "instances": 3}, {"cron": "* 8-14 * * 6", "instances": 1}],
        },
    },
)
nested_parameters()
