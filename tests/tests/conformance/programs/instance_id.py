"""An agent that signs in by instance identity has no token."""

import pulumi_coder as coder
from parts import placeholder

agent = coder.Agent("main", os="linux", arch="amd64", auth="google-instance-identity")
placeholder("main", agent)
coder.AgentInstance("main", agent_id=agent.id, instance_id="example")
