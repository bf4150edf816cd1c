"""Apps get their defaults."""

import pulumi_coder as coder
from parts import linux_agent, placeholder

agent = linux_agent("dev1")
placeholder("dev", agent)
coder.App("app1", agent_id=agent.id, slug="app1")
coder.App(
    "app2",
    agent_id=agent.id,
    slug="app2",
    subdomain=True,
    healthcheck={"url": "http://localhost:13337/healthz", "interval": 5, "threshold": 6},
)
coder.App("app3", agent_id=agent.id, slug="app3", subdomain=False)
