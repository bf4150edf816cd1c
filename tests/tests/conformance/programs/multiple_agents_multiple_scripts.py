"""Each script goes to its own agent, and each agent to its own resource."""

import pulumi_coder as coder
from parts import linux_agent, placeholder

for name, numbers in [("dev1", [1, 2]), ("dev2", [3])]:
    agent = linux_agent(name)
    placeholder(name, agent)
    for number in numbers:
        coder.Script(
            f"script{number}",
            agent_id=agent.id,
            display_name=f"Foobar Script {number}",
            script=f"echo foobar {number}",
            run_on_start=True,
        )
