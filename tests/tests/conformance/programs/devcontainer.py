"""Dev containers appear under their agent, and as resources."""

import pulumi_coder as coder
from parts import linux_agent, placeholder

agent = linux_agent("main")
placeholder("dev", agent)
coder.Devcontainer("dev1", agent_id=agent.id, workspace_folder="/workspace1")
config = "/workspace2/.devcontainer/devcontainer.json"
coder.Devcontainer("dev2", agent_id=agent.id, workspace_folder="/workspace2", config_path=config)
