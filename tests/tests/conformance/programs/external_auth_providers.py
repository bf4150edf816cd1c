"""External auth is reported even when nothing uses its token."""

import pulumi_coder as coder
from parts import linux_agent, placeholder

coder.ExternalAuth("gitlab", provider_id="gitlab", optional=True)
coder.ExternalAuth("github", provider_id="github")
placeholder("dev", linux_agent("main"))
