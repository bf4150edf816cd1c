"""An agent's metadata and a resource's are separate things."""

import pulumi_coder as coder
from parts import placeholder

agent = coder.Agent(
    "main",
    os="linux",
    arch="amd64",
    metadata=[
        {
            "key": "process_count",
            "display_name": "Process Count",
            "script": "ps -ef | wc -l",
            "interval": 5,
            "timeout": 1,
            "order": 7,
        }
    ],
)
coder.Metadata(
    "about_info",
    resource_id=placeholder("about", agent).id,
    hide=True,
    icon="/icon/server.svg",
    daily_cost=29,
    items=[
        {"key": "hello", "value": "world"},
        {"key": "null"},
        {"key": "empty", "value": ""},
        {"key": "secret", "value": "squirrel", "sensitive": True},
    ],
)
