"""The nearer of two dependants hosts the agent."""

from parts import linux_agent, placeholder

placeholder("a", placeholder("b", linux_agent("main")))
