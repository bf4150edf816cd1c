"""Makes an agent's script reach a Coder server that listens on the container's host."""

from __future__ import annotations

import re

from pulumi import Input, Output

_LOOPBACK = r"(?<=://)(localhost|127\.0\.0\.1|\[::1\])(?![A-Za-z0-9_.-])"


def rewrite_localhost(script: Input[str], host: str = "host.docker.internal") -> Output[str]:
    """Points the URLs in `script` whose host is `localhost`, `127.0.0.1` or `[::1]` at `host`."""
    text: Output[str] = Output.from_input(script)
    return text.apply(lambda known: re.sub(_LOOPBACK, lambda _: host, known))
