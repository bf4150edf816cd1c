"""Prints, logs, raises and declares its secrets."""

import os
import pathlib
import sys

import pulumi
import pulumi_coder as coder
import pulumi_compute as compute

mode = pathlib.Path(os.environ["SANDBOX"], "mode").read_text()
key = pulumi.Config().require_object("key")["password"]
owner = coder.get_workspace_owner()
password = coder.Parameter("password", default="", secret=True, mutable=True)
git = coder.ExternalAuth("git", provider_id="git")
agent = coder.Agent("main", os="linux", arch="amd64")
if mode == "declare":
    coder.Parameter(key, default="")


def leak(secrets: list[str]) -> str:
    text = " ".join(secrets)
    print("printed", text)
    # As a Windows tool would.
    os.write(sys.stderr.fileno(), text.encode("utf-16-le") + b"\n")
    pulumi.log.warn(text)
    if mode == "throw":
        raise ValueError(text)
    return text


tokens = [agent.token, owner.session_token, owner.oidc_access_token, owner.ssh_private_key, git.access_token]
everything = pulumi.Output.all(key, password.value, *tokens).apply(leak)
compute.Command(
    "machine",
    create='echo "echoed $ALL"; [ "$MODE" != command ]',
    delete='echo "parting $ALL"',
    env={"ALL": everything, "MODE": mode},
)
