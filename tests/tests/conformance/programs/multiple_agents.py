"""One resource hosts four agents."""

import pulumi_coder as coder
from parts import linux_agent, placeholder

mac = coder.Agent(
    "dev2",
    os="darwin",
    arch="amd64",
    connection_timeout=1,
    motd_file="/etc/motd",
    startup_script_behavior="non-blocking",
    shutdown_script="echo bye bye",
)
windows = coder.Agent(
    "dev3",
    os="windows",
    arch="arm64",
    troubleshooting_url="https://coder.com/troubleshoot",
    startup_script_behavior="blocking",
)
placeholder("dev", linux_agent("dev1"), mac, windows, linux_agent("dev4"))
