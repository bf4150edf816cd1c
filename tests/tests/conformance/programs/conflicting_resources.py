"""Of two equally near dependants, the first by name hosts the agent."""

from parts import linux_agent, placeholder

agent = linux_agent("main")
placeholder("second", agent)
placeholder("first", agent)
