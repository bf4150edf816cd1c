"""The build that the program is running in, read at once from the `coder:*` config."""

from __future__ import annotations

import json
import os
import sys
from typing import Any
from urllib.parse import urlsplit

import pulumi

from ._generated import GetProvisionerResult, GetWorkspaceOwnerResult, GetWorkspaceResult

_NIL_UUID = "00000000-0000-0000-0000-000000000000"


def _text(key: str) -> str:
    return str(pulumi.runtime.get_config(f"coder:{key}") or "")


def config_object(key: str) -> dict[str, Any]:
    """A config key that holds a JSON object."""
    try:
        value = json.loads(_text(key) or "{}")
    except ValueError:
        value = None
    if not isinstance(value, dict):
        # The value is left out because it may be a secret.
        raise pulumi.RunError(
            f"config coder:{key} is not an object; use `pulumi config set --path coder:{key}.KEY VALUE`"
        )
    return value


def transition() -> Any:
    """`start`, `stop` or `destroy`."""
    value = _text("transition") or "start"
    if value not in ("start", "stop", "destroy"):
        # Read as "not start", a typing mistake would take a running workspace down.
        raise pulumi.RunError(f'config coder:transition is "{value}"; use start, stop or destroy')
    return value


def importing() -> bool:
    """Whether this is a template import or a dry run."""
    return _text("importing") == "true"


def _field(source: dict[str, Any], key: str, default: str = "") -> str:
    value = source.get(key)
    return default if value in (None, "") else str(value)


def get_workspace() -> GetWorkspaceResult:
    """The workspace that is being built. Its fields are plain values, so `if workspace.start_count:` works."""
    given = config_object("workspace")
    url = _text("url") or "https://coder.invalid"
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        raise pulumi.RunError("config coder:url is not a URL; use one like https://coder.example.com") from None
    is_claim = given.get("is_prebuild_claim") in (True, "true")
    is_prebuild = given.get("is_prebuild") in (True, "true") and not is_claim
    return GetWorkspaceResult(
        id=_field(given, "id", _NIL_UUID),
        name=_field(given, "name", "default"),
        transition=transition(),
        start_count=int(transition() == "start"),
        is_prebuild=is_prebuild,
        is_prebuild_claim=is_claim,
        prebuild_count=int(is_prebuild),
        template_id=_field(given, "template_id"),
        template_name=_field(given, "template_name"),
        template_version=_field(given, "template_version"),
        access_url=url,
        access_port=port,
    )


def get_workspace_owner() -> GetWorkspaceOwnerResult:
    """The workspace's owner. The private key and the tokens are secret Outputs, and the rest are plain values."""
    given = config_object("owner")
    roles = given.get("rbac_roles") or []
    return GetWorkspaceOwnerResult(
        id=_field(given, "id", _NIL_UUID),
        name=_field(given, "name", "default"),
        full_name=_field(given, "full_name", "default"),
        email=_field(given, "email", "default@example.com"),
        groups=[str(group) for group in given.get("groups") or []],
        login_type=_field(given, "login_type"),
        rbac_roles=[{"name": _field(role, "name"), "org_id": _field(role, "org_id")} for role in roles],
        ssh_public_key=_field(given, "ssh_public_key"),
        ssh_private_key=pulumi.Output.secret(_field(given, "ssh_private_key")),
        session_token=pulumi.Output.secret(_field(given, "session_token")),
        oidc_access_token=pulumi.Output.secret(_field(given, "oidc_access_token")),
    )


def get_provisioner() -> GetProvisionerResult:
    """The operating system and architecture of the machine that runs the build, as an agent spells them."""
    machine = os.uname().machine
    names: dict[str, Any] = {
        "win32": "windows",
        "x86_64": "amd64",
        "aarch64": "arm64",
        "armv7l": "armv7",
        "armv8l": "armv7",
    }
    return GetProvisionerResult(os=names.get(sys.platform, sys.platform), arch=names.get(machine, machine))
