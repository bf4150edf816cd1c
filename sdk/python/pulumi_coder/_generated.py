# Generated from sdk/schema by `make generate`. Do not edit.
"""The resources of the coder provider."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pulumi
from pulumi import Input, Output

from pulumi_coder import _runtime

if TYPE_CHECKING:
    from . import types

__all__ = [
    "Agent",
    "AgentInstance",
    "App",
    "CodeServer",
    "CoderLogin",
    "Devcontainer",
    "Dotfiles",
    "Env",
    "ExternalAgent",
    "ExternalAuth",
    "GetProvisionerResult",
    "GetWorkspaceOwnerResult",
    "GetWorkspaceResult",
    "GitClone",
    "JetBrains",
    "Metadata",
    "Provider",
    "Script",
    "WorkspacePreset",
    "WorkspaceTags",
]

_PACKAGE = _runtime.Package(
    download_url="unpublished://pulumi-coder",
    objects={
        "AgentDisplayApps": {
            "vscode": ("vscode", ""),
            "vscode_insiders": ("vscodeInsiders", ""),
            "web_terminal": ("webTerminal", ""),
            "ssh_helper": ("sshHelper", ""),
            "port_forwarding_helper": ("portForwardingHelper", ""),
        },
        "AgentMemoryMonitor": {
            "enabled": ("enabled", ""),
            "threshold": ("threshold", "int"),
        },
        "AgentMetadata": {
            "key": ("key", ""),
            "script": ("script", ""),
            "interval": ("interval", "int"),
            "display_name": ("displayName", ""),
            "timeout": ("timeout", "int"),
            "order": ("order", "int"),
        },
        "AgentResourcesMonitoring": {
            "memory": ("memory", "AgentMemoryMonitor"),
            "volumes": ("volumes", "[AgentVolumeMonitor"),
        },
        "AgentVolumeMonitor": {
            "path": ("path", ""),
            "enabled": ("enabled", ""),
            "threshold": ("threshold", "int"),
        },
        "AppHealthcheck": {
            "url": ("url", ""),
            "interval": ("interval", "int"),
            "threshold": ("threshold", "int"),
        },
        "MetadataItem": {
            "key": ("key", ""),
            "value": ("value", ""),
            "sensitive": ("sensitive", ""),
        },
        "ParameterOption": {
            "name": ("name", ""),
            "value": ("value", ""),
            "description": ("description", ""),
            "icon": ("icon", ""),
            "when": ("when", "ParameterWhen"),
        },
        "ParameterValidation": {
            "min": ("min", "int"),
            "max": ("max", "int"),
            "monotonic": ("monotonic", ""),
            "regex": ("regex", ""),
            "error": ("error", ""),
        },
        "ParameterWhen": {
            "parameter": ("parameter", ""),
            "equals": ("equals", ""),
            "one_of": ("oneOf", ""),
            "group": ("group", ""),
        },
        "ProviderOwner": {
            "id": ("id", ""),
            "name": ("name", ""),
            "full_name": ("full_name", ""),
            "email": ("email", ""),
            "ssh_public_key": ("ssh_public_key", ""),
            "ssh_private_key": ("ssh_private_key", ""),
            "session_token": ("session_token", ""),
            "oidc_access_token": ("oidc_access_token", ""),
            "login_type": ("login_type", ""),
            "groups": ("groups", ""),
            "rbac_roles": ("rbac_roles", "[ProviderOwnerRole"),
        },
        "ProviderOwnerRole": {
            "name": ("name", ""),
            "org_id": ("org_id", ""),
        },
        "ProviderWorkspace": {
            "id": ("id", ""),
            "name": ("name", ""),
            "build_id": ("build_id", ""),
            "template_id": ("template_id", ""),
            "template_name": ("template_name", ""),
            "template_version": ("template_version", ""),
            "is_prebuild": ("is_prebuild", ""),
            "is_prebuild_claim": ("is_prebuild_claim", ""),
        },
        "WorkspaceOwnerRole": {
            "name": ("name", ""),
            "org_id": ("orgId", ""),
        },
        "WorkspacePresetExpirationPolicy": {
            "ttl": ("ttl", "int"),
        },
        "WorkspacePresetPrebuilds": {
            "instances": ("instances", "int"),
            "expiration_policy": ("expirationPolicy", "WorkspacePresetExpirationPolicy"),
            "scheduling": ("scheduling", "WorkspacePresetScheduling"),
        },
        "WorkspacePresetSchedule": {
            "cron": ("cron", ""),
            "instances": ("instances", "int"),
        },
        "WorkspacePresetScheduling": {
            "timezone": ("timezone", ""),
            "schedules": ("schedules", "[WorkspacePresetSchedule"),
        },
    },
)


class Agent(_runtime.Resource, pulumi.CustomResource):
    """The process that connects a machine or container to Coder. Its name in Coder is its logical name.

    Run `initScript` on the machine, with `token` in the variable `CODER_AGENT_TOKEN`. Coder shows the agent under
    the nearest resource that depends on it.
    """

    if TYPE_CHECKING:
        os: Output[str]
        """The operating system of the machine. One of `linux`, `darwin`, `windows`."""
        arch: Output[str]
        """The processor architecture of the machine. One of `amd64`, `armv7`, `arm64`."""
        auth: Output[str]
        """How the agent proves who it is: by its token, or by the identity that a cloud gives the machine. One of
        `token`, `google-instance-identity`, `aws-instance-identity`, `azure-instance-identity`. Defaults to
        `token`.
        """
        api_key_scope: Output[str]
        """What the agent's token may do. `no_user_data` denies it the owner's external auth tokens and Git key. One
        of `all`, `no_user_data`. Defaults to `all`.
        """
        dir: Output[str]
        """The folder in which shells start. It is the user's home if this is not set. Deprecated: Any folder but the
        home breaks Coder Desktop's file sync.
        """
        env: Output[Mapping[str, str]]
        """Environment variables for everything that the agent runs. They outrank those of `Env` resources."""
        startup_script: Output[str]
        """A script that runs when the agent starts."""
        startup_script_behavior: Output[str]
        """Whether users wait for the startup script to end before they can connect. One of `blocking`,
        `non-blocking`. Defaults to `non-blocking`.
        """
        shutdown_script: Output[str]
        """A script that runs before the agent stops."""
        connection_timeout: Output[int]
        """Seconds until an agent that has not connected counts as timed out, or 0 for never. Defaults to `120`."""
        troubleshooting_url: Output[str]
        """A page that users are sent to when the agent does not connect."""
        motd_file: Output[str]
        """A file in the workspace whose text greets users at login, such as `/etc/motd`."""
        order: Output[int]
        """The agent's place in the dashboard, lowest first. Defaults to `0`."""
        metadata: Output[Sequence[types.AgentMetadata]]
        """Live figures that the dashboard shows beside the agent."""
        display_apps: Output[types.AgentDisplayApps]
        """Which of Coder's own apps the dashboard offers."""
        resources_monitoring: Output[types.AgentResourcesMonitoring | None]
        """When to warn the owner that memory or disk space is running out."""
        token: Output[str]
        """What the agent signs in with: put it in `CODER_AGENT_TOKEN`. Each start but a prebuild's claim makes a new
        one.
        """
        init_script: Output[str]
        """A script that downloads the agent and runs it: `sh`, or PowerShell on Windows. It holds no secret and no
        single quote.
        """
        build_id: Output[str]
        """The id of the last build, by which a new start is told from a repeated `pulumi up`."""
        transition: Output[str]
        """What the last build did. One of `start`, `stop`, `destroy`."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Agent",
        inputs={
            "os": ("os", ""),
            "arch": ("arch", ""),
            "auth": ("auth", ""),
            "api_key_scope": ("apiKeyScope", ""),
            "dir": ("dir", ""),
            "env": ("env", ""),
            "startup_script": ("startupScript", ""),
            "startup_script_behavior": ("startupScriptBehavior", ""),
            "shutdown_script": ("shutdownScript", ""),
            "connection_timeout": ("connectionTimeout", "int"),
            "troubleshooting_url": ("troubleshootingUrl", ""),
            "motd_file": ("motdFile", ""),
            "order": ("order", "int"),
            "metadata": ("metadata", "[AgentMetadata"),
            "display_apps": ("displayApps", "AgentDisplayApps"),
            "resources_monitoring": ("resourcesMonitoring", "AgentResourcesMonitoring"),
        },
        outputs={
            "os": ("os", ""),
            "arch": ("arch", ""),
            "auth": ("auth", ""),
            "api_key_scope": ("apiKeyScope", ""),
            "dir": ("dir", ""),
            "env": ("env", ""),
            "startup_script": ("startupScript", ""),
            "startup_script_behavior": ("startupScriptBehavior", ""),
            "shutdown_script": ("shutdownScript", ""),
            "connection_timeout": ("connectionTimeout", "int"),
            "troubleshooting_url": ("troubleshootingUrl", ""),
            "motd_file": ("motdFile", ""),
            "order": ("order", "int"),
            "metadata": ("metadata", "[AgentMetadata"),
            "display_apps": ("displayApps", "AgentDisplayApps"),
            "resources_monitoring": ("resourcesMonitoring", "AgentResourcesMonitoring"),
            "token": ("token", ""),
            "init_script": ("initScript", ""),
            "build_id": ("buildId", ""),
            "transition": ("transition", ""),
        },
        secrets=["token"],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        os: Input[str],
        arch: Input[str],
        auth: Input[str] | None = None,
        api_key_scope: Input[str] | None = None,
        dir: Input[str] | None = None,
        env: Input[Mapping[str, Input[str]]] | None = None,
        startup_script: Input[str] | None = None,
        startup_script_behavior: Input[str] | None = None,
        shutdown_script: Input[str] | None = None,
        connection_timeout: Input[int] | None = None,
        troubleshooting_url: Input[str] | None = None,
        motd_file: Input[str] | None = None,
        order: Input[int] | None = None,
        metadata: Input[Sequence[Input[types.AgentMetadataArgs]]] | None = None,
        display_apps: Input[types.AgentDisplayAppsArgs] | None = None,
        resources_monitoring: Input[types.AgentResourcesMonitoringArgs] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param os: The operating system of the machine. One of `linux`, `darwin`, `windows`.
        :param arch: The processor architecture of the machine. One of `amd64`, `armv7`, `arm64`.
        :param auth: How the agent proves who it is: by its token, or by the identity that a cloud gives the
            machine. One of `token`, `google-instance-identity`, `aws-instance-identity`, `azure-instance-identity`.
            Defaults to `token`.
        :param api_key_scope: What the agent's token may do. `no_user_data` denies it the owner's external auth
            tokens and Git key. One of `all`, `no_user_data`. Defaults to `all`.
        :param dir: The folder in which shells start. It is the user's home if this is not set. Deprecated: Any
            folder but the home breaks Coder Desktop's file sync.
        :param env: Environment variables for everything that the agent runs. They outrank those of `Env`
            resources.
        :param startup_script: A script that runs when the agent starts.
        :param startup_script_behavior: Whether users wait for the startup script to end before they can
            connect. One of `blocking`, `non-blocking`. Defaults to `non-blocking`.
        :param shutdown_script: A script that runs before the agent stops.
        :param connection_timeout: Seconds until an agent that has not connected counts as timed out, or 0 for
            never. Defaults to `120`.
        :param troubleshooting_url: A page that users are sent to when the agent does not connect.
        :param motd_file: A file in the workspace whose text greets users at login, such as `/etc/motd`.
        :param order: The agent's place in the dashboard, lowest first. Defaults to `0`.
        :param metadata: Live figures that the dashboard shows beside the agent.
        :param display_apps: Which of Coder's own apps the dashboard offers.
        :param resources_monitoring: When to warn the owner that memory or disk space is running out.
        """
        self._register(resource_name, opts, locals())


class AgentInstance(_runtime.Resource, pulumi.CustomResource):
    """Tells Coder which cloud instance an agent runs on, for an agent whose `auth` is an instance identity.

    It is not needed when the agent's host is an AWS, Google Cloud or Azure machine.
    """

    if TYPE_CHECKING:
        agent_id: Output[str]
        """The agent's `id`."""
        instance_id: Output[str]
        """The cloud's id for the machine."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:AgentInstance",
        inputs={
            "agent_id": ("agentId", ""),
            "instance_id": ("instanceId", ""),
        },
        outputs={
            "agent_id": ("agentId", ""),
            "instance_id": ("instanceId", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        instance_id: Input[str],
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: The agent's `id`.
        :param instance_id: The cloud's id for the machine.
        """
        self._register(resource_name, opts, locals())


class App(_runtime.Resource, pulumi.CustomResource):
    """A button in the dashboard that opens a web app in the workspace, a command in a terminal, or an outside link."""

    if TYPE_CHECKING:
        agent_id: Output[str]
        """An agent's `id`, or a dev container's `subagentId`."""
        slug: Output[str]
        """The app's name in URLs, unique in the template: lower-case letters and digits, with single hyphens between
        them.
        """
        display_name: Output[str]
        """The label, of at most 64 bytes. It is the slug if this is not set."""
        url: Output[str]
        """What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with `command`."""
        command: Output[str]
        """A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and `external`."""
        external: Output[bool]
        """Opens `url` on the user's own machine, not through Coder. It conflicts with `subdomain`, `share` and
        `healthcheck`. Defaults to `false`.
        """
        subdomain: Output[bool]
        """Serves the app on a subdomain of its own rather than under a path. Coder needs a wildcard domain for that.
        Defaults to `false`.
        """
        share: Output[str]
        """Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`."""
        open_in: Output[str]
        """Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`."""
        icon: Output[str]
        """An icon's URL, or the path of one of Coder's own: `/icon/code.svg`."""
        group: Output[str]
        """The name of a menu that holds the app, of at most 64 bytes."""
        tooltip: Output[str]
        """Markdown that shows on hovering, of at most 2048 bytes."""
        order: Output[int]
        """The app's place in the dashboard, lowest first. Defaults to `0`."""
        hidden: Output[bool]
        """Leaves the app out of the dashboard. Its URL still works. Defaults to `false`."""
        healthcheck: Output[types.AppHealthcheck | None]
        """How the agent tells that the app is ready."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:App",
        inputs={
            "agent_id": ("agentId", ""),
            "slug": ("slug", ""),
            "display_name": ("displayName", ""),
            "url": ("url", ""),
            "command": ("command", ""),
            "external": ("external", ""),
            "subdomain": ("subdomain", ""),
            "share": ("share", ""),
            "open_in": ("openIn", ""),
            "icon": ("icon", ""),
            "group": ("group", ""),
            "tooltip": ("tooltip", ""),
            "order": ("order", "int"),
            "hidden": ("hidden", ""),
            "healthcheck": ("healthcheck", "AppHealthcheck"),
        },
        outputs={
            "agent_id": ("agentId", ""),
            "slug": ("slug", ""),
            "display_name": ("displayName", ""),
            "url": ("url", ""),
            "command": ("command", ""),
            "external": ("external", ""),
            "subdomain": ("subdomain", ""),
            "share": ("share", ""),
            "open_in": ("openIn", ""),
            "icon": ("icon", ""),
            "group": ("group", ""),
            "tooltip": ("tooltip", ""),
            "order": ("order", "int"),
            "hidden": ("hidden", ""),
            "healthcheck": ("healthcheck", "AppHealthcheck"),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        slug: Input[str],
        display_name: Input[str] | None = None,
        url: Input[str] | None = None,
        command: Input[str] | None = None,
        external: Input[bool] | None = None,
        subdomain: Input[bool] | None = None,
        share: Input[str] | None = None,
        open_in: Input[str] | None = None,
        icon: Input[str] | None = None,
        group: Input[str] | None = None,
        tooltip: Input[str] | None = None,
        order: Input[int] | None = None,
        hidden: Input[bool] | None = None,
        healthcheck: Input[types.AppHealthcheckArgs] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param slug: The app's name in URLs, unique in the template: lower-case letters and digits, with single
            hyphens between them.
        :param display_name: The label, of at most 64 bytes. It is the slug if this is not set.
        :param url: What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with
            `command`.
        :param command: A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and
            `external`.
        :param external: Opens `url` on the user's own machine, not through Coder. It conflicts with
            `subdomain`, `share` and `healthcheck`. Defaults to `false`.
        :param subdomain: Serves the app on a subdomain of its own rather than under a path. Coder needs a
            wildcard domain for that. Defaults to `false`.
        :param share: Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`.
        :param open_in: Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`.
        :param icon: An icon's URL, or the path of one of Coder's own: `/icon/code.svg`.
        :param group: The name of a menu that holds the app, of at most 64 bytes.
        :param tooltip: Markdown that shows on hovering, of at most 2048 bytes.
        :param order: The app's place in the dashboard, lowest first. Defaults to `0`.
        :param hidden: Leaves the app out of the dashboard. Its URL still works. Defaults to `false`.
        :param healthcheck: How the agent tells that the app is ready.
        """
        self._register(resource_name, opts, locals())


class CodeServer(_runtime.Resource, pulumi.ComponentResource):
    """VS Code in the browser: a script that installs and starts code-server, and the app that opens it."""

    if TYPE_CHECKING:
        url: Output[str]
        """Where code-server is inside the workspace."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:CodeServer",
        inputs={
            "agent_id": ("agentId", ""),
            "folder": ("folder", ""),
            "port": ("port", "int"),
            "version": ("version", ""),
            "download_url": ("downloadUrl", ""),
            "install_dir": ("installDir", ""),
            "extensions": ("extensions", ""),
            "settings": ("settings", ""),
            "slug": ("slug", ""),
            "display_name": ("displayName", ""),
            "share": ("share", ""),
            "subdomain": ("subdomain", ""),
            "open_in": ("openIn", ""),
            "group": ("group", ""),
            "order": ("order", "int"),
        },
        outputs={
            "url": ("url", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        folder: Input[str] | None = None,
        port: Input[int] | None = None,
        version: Input[str] | None = None,
        download_url: Input[str] | None = None,
        install_dir: Input[str] | None = None,
        extensions: Input[Sequence[Input[str]]] | None = None,
        settings: Input[Mapping[str, Input[Any]]] | None = None,
        slug: Input[str] | None = None,
        display_name: Input[str] | None = None,
        share: Input[str] | None = None,
        subdomain: Input[bool] | None = None,
        open_in: Input[str] | None = None,
        group: Input[str] | None = None,
        order: Input[int] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param folder: The absolute path of the folder to open.
        :param port: The port that it listens on inside the workspace. Defaults to `13337`.
        :param version: The release to install. Without this, a `code-server` in the image is used, or else
            4.108.2 is installed.
        :param download_url: Where releases are: the script fetches
            `vVERSION/code-server-VERSION-OS-ARCH.tar.gz` under this URL. Defaults to
            `https://github.com/coder/code-server/releases/download`.
        :param install_dir: The folder that keeps releases and the log. On a home that survives, each release is
            downloaded once. Defaults to `~/.cache/code-server-releases`.
        :param extensions: The ids of extensions to install, such as `ms-python.python`.
        :param settings: The user's first `settings.json`. One that exists is never touched.
        :param slug: The app's name in URLs. Defaults to `code-server`.
        :param display_name: The app's label. Defaults to `code-server`.
        :param share: Who may open the app. One of `owner`, `authenticated`, `public`. Defaults to `owner`.
        :param subdomain: Serves the app on a subdomain of its own rather than under a path. Defaults to
            `false`.
        :param open_in: Where the app opens. One of `slim-window`, `tab`. Defaults to `slim-window`.
        :param group: The name of a menu that holds the app.
        :param order: The app's place in the dashboard, lowest first.
        """
        self._register(resource_name, opts, locals())


class CoderLogin(_runtime.Resource, pulumi.ComponentResource):
    """Signs the `coder` command in as the workspace's owner, by setting `CODER_URL` and `CODER_SESSION_TOKEN`.

    Everything that runs in the workspace can then act as its owner.
    """

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:CoderLogin",
        inputs={
            "agent_id": ("agentId", ""),
        },
        outputs={
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        """
        self._register(resource_name, opts, locals())


class Devcontainer(_runtime.Resource, pulumi.CustomResource):
    """A dev container that an agent builds and starts. Its name in Coder is its logical name."""

    if TYPE_CHECKING:
        agent_id: Output[str]
        """The agent's `id`."""
        workspace_folder: Output[str]
        """The project's folder in the workspace."""
        config_path: Output[str]
        """The path of `devcontainer.json`, if it is not in a usual place."""
        subagent_id: Output[str]
        """The `agentId` for apps, scripts and variables that belong inside the dev container."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Devcontainer",
        inputs={
            "agent_id": ("agentId", ""),
            "workspace_folder": ("workspaceFolder", ""),
            "config_path": ("configPath", ""),
        },
        outputs={
            "agent_id": ("agentId", ""),
            "workspace_folder": ("workspaceFolder", ""),
            "config_path": ("configPath", ""),
            "subagent_id": ("subagentId", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        workspace_folder: Input[str],
        config_path: Input[str] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: The agent's `id`.
        :param workspace_folder: The project's folder in the workspace.
        :param config_path: The path of `devcontainer.json`, if it is not in a usual place.
        """
        self._register(resource_name, opts, locals())


class Dotfiles(_runtime.Resource, pulumi.ComponentResource):
    """Applies a dotfiles repository at each start, with `coder dotfiles`. Unless `url` is set, each user names their
    own.
    """

    if TYPE_CHECKING:
        url: Output[str]
        """The repository in this build, which is empty if there is none."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Dotfiles",
        inputs={
            "agent_id": ("agentId", ""),
            "url": ("url", ""),
            "default_url": ("defaultUrl", ""),
            "branch": ("branch", ""),
            "parameter_name": ("parameterName", ""),
            "parameter_order": ("parameterOrder", "int"),
        },
        outputs={
            "url": ("url", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        url: Input[str] | None = None,
        default_url: Input[str] | None = None,
        branch: Input[str] | None = None,
        parameter_name: Input[str] | None = None,
        parameter_order: Input[int] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param url: The repository for all users. With this, they are not asked.
        :param default_url: The repository that the form suggests.
        :param branch: The branch to use, if not the repository's default one.
        :param parameter_name: The name of the parameter that asks for the repository. Defaults to
            `dotfiles_uri`.
        :param parameter_order: The parameter's place in the form, lowest first. Defaults to `0`.
        """
        self._register(resource_name, opts, locals())


class Env(_runtime.Resource, pulumi.CustomResource):
    """An environment variable for everything that an agent runs.

    Several with one name are merged in the order of their parents' logical names, and then their own.
    """

    if TYPE_CHECKING:
        agent_id: Output[str]
        """An agent's `id`, or a dev container's `subagentId`."""
        name: Output[str]
        """The variable's name."""
        value: Output[str]
        """Its value."""
        merge_strategy: Output[str]
        """What happens when an earlier `Env` has the same name. `append` and `prepend` join the values with a colon.
        One of `replace`, `append`, `prepend`, `error`. Defaults to `replace`.
        """

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Env",
        inputs={
            "agent_id": ("agentId", ""),
            "name": ("name", ""),
            "value": ("value", ""),
            "merge_strategy": ("mergeStrategy", ""),
        },
        outputs={
            "agent_id": ("agentId", ""),
            "name": ("name", ""),
            "value": ("value", ""),
            "merge_strategy": ("mergeStrategy", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        name: Input[str],
        value: Input[str] | None = None,
        merge_strategy: Input[str] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param name: The variable's name.
        :param value: Its value.
        :param merge_strategy: What happens when an earlier `Env` has the same name. `append` and `prepend` join
            the values with a colon. One of `replace`, `append`, `prepend`, `error`. Defaults to `replace`.
        """
        self._register(resource_name, opts, locals())


class ExternalAgent(_runtime.Resource, pulumi.CustomResource):
    """Hosts an agent on a machine that the template does not manage. Coder needs a Premium licence for it."""

    if TYPE_CHECKING:
        agent_id: Output[str]
        """The agent's `id`."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:ExternalAgent",
        inputs={
            "agent_id": ("agentId", ""),
        },
        outputs={
            "agent_id": ("agentId", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: The agent's `id`.
        """
        self._register(resource_name, opts, locals())


class ExternalAuth(_runtime.Resource, pulumi.CustomResource):
    """Has users link an outside account, such as GitHub, before they create a workspace."""

    if TYPE_CHECKING:
        provider_id: Output[str]
        """The id of an external auth provider that is set up in the Coder deployment."""
        optional: Output[bool]
        """Lets users skip it. Defaults to `false`."""
        access_token: Output[str]
        """The owner's access token for this build. It is empty if they have not linked the account."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:ExternalAuth",
        inputs={
            "provider_id": ("providerId", ""),
            "optional": ("optional", ""),
        },
        outputs={
            "provider_id": ("providerId", ""),
            "optional": ("optional", ""),
            "access_token": ("accessToken", ""),
        },
        secrets=["accessToken"],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        provider_id: Input[str],
        optional: Input[bool] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param provider_id: The id of an external auth provider that is set up in the Coder deployment.
        :param optional: Lets users skip it. Defaults to `false`.
        """
        self._register(resource_name, opts, locals())


class GitClone(_runtime.Resource, pulumi.ComponentResource):
    """Clones a Git repository at the first start. A folder that has anything in it is never touched."""

    if TYPE_CHECKING:
        folder_name: Output[str]
        """The name of the clone's folder."""
        repo_dir: Output[str]
        """The clone's path: `baseDir` and then `folderName`."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:GitClone",
        inputs={
            "agent_id": ("agentId", ""),
            "url": ("url", ""),
            "base_dir": ("baseDir", ""),
            "folder_name": ("folderName", ""),
            "branch": ("branch", ""),
            "depth": ("depth", "int"),
        },
        outputs={
            "folder_name": ("folderName", ""),
            "repo_dir": ("repoDir", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        url: Input[str],
        base_dir: Input[str] | None = None,
        folder_name: Input[str] | None = None,
        branch: Input[str] | None = None,
        depth: Input[int] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param url: The repository, as `git clone` takes it. If this is empty, nothing is cloned.
        :param base_dir: The folder to clone under. Defaults to `~`.
        :param folder_name: The name of the clone's folder. It is the repository's name if this is not set.
        :param branch: The branch or tag to check out, if not the repository's default one.
        :param depth: How many commits to fetch, if not all.
        """
        self._register(resource_name, opts, locals())


class JetBrains(_runtime.Resource, pulumi.ComponentResource):
    """Apps that open the workspace in JetBrains IDEs, through Toolbox on the user's machine. Unless `ides` is set,
    each user picks their own.
    """

    if TYPE_CHECKING:
        ides: Output[Sequence[str]]
        """The product codes of the IDEs in this build."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:JetBrains",
        inputs={
            "agent_id": ("agentId", ""),
            "folder": ("folder", ""),
            "ides": ("ides", ""),
            "builds": ("builds", ""),
            "agent_name": ("agentName", ""),
            "parameter_name": ("parameterName", ""),
            "parameter_order": ("parameterOrder", "int"),
            "group": ("group", ""),
            "order": ("order", "int"),
        },
        outputs={
            "ides": ("ides", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        folder: Input[str],
        ides: Input[Sequence[Input[str]]] | None = None,
        builds: Input[Mapping[str, Input[str]]] | None = None,
        agent_name: Input[str] | None = None,
        parameter_name: Input[str] | None = None,
        parameter_order: Input[int] | None = None,
        group: Input[str] | None = None,
        order: Input[int] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param folder: The absolute path of the project to open.
        :param ides: The IDEs for all users, by product code: `CL`, `GO`, `IU`, `PS`, `PY`, `RD`, `RM`, `RR` or
            `WS`.
        :param builds: Build numbers by product code, such as `253.28294.334`. For any other IDE, Toolbox takes
            the latest release.
        :param agent_name: The agent's logical name, which Toolbox needs if the workspace has several agents.
        :param parameter_name: The name of the parameter that asks for the IDEs. Defaults to `jetbrains_ides`.
        :param parameter_order: The parameter's place in the form, lowest first. Defaults to `0`.
        :param group: The name of a menu that holds the apps.
        :param order: The apps' place in the dashboard, lowest first.
        """
        self._register(resource_name, opts, locals())


class Metadata(_runtime.Resource, pulumi.CustomResource):
    """What the dashboard says about one resource, and what that resource costs."""

    if TYPE_CHECKING:
        resource_id: Output[str]
        """The resource's `id`. An agent's `id` stands for the resource that hosts it."""
        hide: Output[bool]
        """Leaves the resource out of the dashboard. Defaults to `false`."""
        icon: Output[str]
        """An icon's URL, or the path of one of Coder's own: `/icon/database.svg`."""
        daily_cost: Output[int]
        """The credits that the resource takes from its owner's quota. Defaults to `0`."""
        items: Output[Sequence[types.MetadataItem]]
        """The facts to show, in order."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Metadata",
        inputs={
            "resource_id": ("resourceId", ""),
            "hide": ("hide", ""),
            "icon": ("icon", ""),
            "daily_cost": ("dailyCost", "int"),
            "items": ("items", "[MetadataItem"),
        },
        outputs={
            "resource_id": ("resourceId", ""),
            "hide": ("hide", ""),
            "icon": ("icon", ""),
            "daily_cost": ("dailyCost", "int"),
            "items": ("items", "[MetadataItem"),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        resource_id: Input[str],
        hide: Input[bool] | None = None,
        icon: Input[str] | None = None,
        daily_cost: Input[int] | None = None,
        items: Input[Sequence[Input[types.MetadataItemArgs]]] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param resource_id: The resource's `id`. An agent's `id` stands for the resource that hosts it.
        :param hide: Leaves the resource out of the dashboard. Defaults to `false`.
        :param icon: An icon's URL, or the path of one of Coder's own: `/icon/database.svg`.
        :param daily_cost: The credits that the resource takes from its owner's quota. Defaults to `0`.
        :param items: The facts to show, in order.
        """
        self._register(resource_name, opts, locals())


class Parameter(_runtime.Resource, pulumi.CustomResource):
    """A question that users answer when they create or update a workspace."""

    if TYPE_CHECKING:
        name: Output[str]
        """The name under which Coder stores the value. It is the logical name if this is not set."""
        display_name: Output[str]
        """The label in the form."""
        description: Output[str]
        """Markdown under the label."""
        type: Output[str]
        """What the value's text must parse as. A list is a JSON array of strings. One of `string`, `number`, `bool`,
        `list(string)`. Defaults to `string`.
        """
        styling: Output[str]
        """Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`. Defaults to `{}`."""
        mutable: Output[bool]
        """Lets users change the value after the workspace is created. Defaults to `false`."""
        ephemeral: Output[bool]
        """Returns the value to its default at each build. It needs `mutable` and `default`. Defaults to `false`."""
        icon: Output[str]
        """An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`."""
        order: Output[int]
        """The parameter's place in the form, lowest first. Defaults to `0`."""
        options: Output[Sequence[types.ParameterOption]]
        """The only values allowed."""
        validation: Output[types.ParameterValidation | None]
        """Rules that the value must meet."""
        secret: Output[bool]
        """Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores it as plain text.
        Defaults to `false`.
        """
        when: Output[types.ParameterWhen | None]
        """Shows the parameter only when this holds. Otherwise it reads as its default, or as a placeholder."""
        value: Output[str]
        """The value in this build, as text whatever the type."""
        optional: Output[bool]
        """Whether the parameter has a default."""
        default: Output[str | None]
        """The default, as text."""
        form_type: Output[str]
        """The control in the form. One of `radio`, `dropdown`, `input`, `textarea`, `slider`, `checkbox`, `switch`,
        `tag-select`, `multi-select`.
        """

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Parameter",
        inputs={
            "name": ("name", ""),
            "display_name": ("displayName", ""),
            "description": ("description", ""),
            "type": ("type", ""),
            "form_type": ("formType", ""),
            "styling": ("styling", ""),
            "mutable": ("mutable", ""),
            "ephemeral": ("ephemeral", ""),
            "default": ("default", ""),
            "icon": ("icon", ""),
            "order": ("order", "int"),
            "options": ("options", "[ParameterOption"),
            "validation": ("validation", "ParameterValidation"),
            "secret": ("secret", ""),
            "when": ("when", "ParameterWhen"),
        },
        outputs={
            "name": ("name", ""),
            "display_name": ("displayName", ""),
            "description": ("description", ""),
            "type": ("type", ""),
            "styling": ("styling", ""),
            "mutable": ("mutable", ""),
            "ephemeral": ("ephemeral", ""),
            "icon": ("icon", ""),
            "order": ("order", "int"),
            "options": ("options", "[ParameterOption"),
            "validation": ("validation", "ParameterValidation"),
            "secret": ("secret", ""),
            "when": ("when", "ParameterWhen"),
            "value": ("value", ""),
            "optional": ("optional", ""),
            "default": ("default", ""),
            "form_type": ("formType", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        name: Input[str] | None = None,
        display_name: Input[str] | None = None,
        description: Input[str] | None = None,
        type: Input[str] | None = None,
        form_type: Input[str] | None = None,
        styling: Input[str] | None = None,
        mutable: Input[bool] | None = None,
        ephemeral: Input[bool] | None = None,
        default: Input[str | float | bool | Sequence[Input[str]]] | None = None,
        icon: Input[str] | None = None,
        order: Input[int] | None = None,
        options: Input[Sequence[Input[types.ParameterOptionArgs]]] | None = None,
        validation: Input[types.ParameterValidationArgs] | None = None,
        secret: Input[bool] | None = None,
        when: Input[types.ParameterWhenArgs] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param name: The name under which Coder stores the value. It is the logical name if this is not set.
        :param display_name: The label in the form.
        :param description: Markdown under the label.
        :param type: What the value's text must parse as. A list is a JSON array of strings. One of `string`,
            `number`, `bool`, `list(string)`. Defaults to `string`.
        :param form_type: The control in the form. It must suit `type`, and whether there are `options`. One of
            `radio`, `dropdown`, `input`, `textarea`, `slider`, `checkbox`, `switch`, `tag-select`, `multi-select`.
        :param styling: Settings for the control, as JSON: `{"placeholder": "...", "disabled": true}`. Defaults
            to `{}`.
        :param mutable: Lets users change the value after the workspace is created. Defaults to `false`.
        :param ephemeral: Returns the value to its default at each build. It needs `mutable` and `default`.
            Defaults to `false`.
        :param default: The value when none is given, as text or as a number, boolean or list. Without one, the
            parameter is required.
        :param icon: An icon's URL, or the path of one of Coder's own: `/icon/memory.svg`.
        :param order: The parameter's place in the form, lowest first. Defaults to `0`.
        :param options: The only values allowed.
        :param validation: Rules that the value must meet.
        :param secret: Masks the value in the form and in logs, and makes `value` a secret. Coder itself stores
            it as plain text. Defaults to `false`.
        :param when: Shows the parameter only when this holds. Otherwise it reads as its default, or as a
            placeholder.
        """
        self._register(resource_name, opts, locals())


class Script(_runtime.Resource, pulumi.CustomResource):
    """A script that an agent runs at start, at stop or on a schedule. An agent's scripts run side by side."""

    if TYPE_CHECKING:
        agent_id: Output[str]
        """An agent's `id`, or a dev container's `subagentId`."""
        display_name: Output[str]
        """The label of the script's log."""
        script: Output[str]
        """The script's text."""
        icon: Output[str]
        """An icon's URL, or the path of one of Coder's own: `/icon/git.svg`."""
        log_path: Output[str]
        """A file in the workspace for the script's output. A relative path is under the agent's log folder."""
        run_on_start: Output[bool]
        """Runs the script when the agent starts. Defaults to `false`."""
        run_on_stop: Output[bool]
        """Runs the script before the agent stops. Defaults to `false`."""
        start_blocks_login: Output[bool]
        """Has users wait for the script to end before they can connect. It needs `runOnStart`. Defaults to `false`."""
        cron: Output[str]
        """Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at night."""
        timeout: Output[int | None]
        """Seconds that the script may take, at least 1. There is no limit if this is not set."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:Script",
        inputs={
            "agent_id": ("agentId", ""),
            "display_name": ("displayName", ""),
            "script": ("script", ""),
            "icon": ("icon", ""),
            "log_path": ("logPath", ""),
            "run_on_start": ("runOnStart", ""),
            "run_on_stop": ("runOnStop", ""),
            "start_blocks_login": ("startBlocksLogin", ""),
            "cron": ("cron", ""),
            "timeout": ("timeout", "int"),
        },
        outputs={
            "agent_id": ("agentId", ""),
            "display_name": ("displayName", ""),
            "script": ("script", ""),
            "icon": ("icon", ""),
            "log_path": ("logPath", ""),
            "run_on_start": ("runOnStart", ""),
            "run_on_stop": ("runOnStop", ""),
            "start_blocks_login": ("startBlocksLogin", ""),
            "cron": ("cron", ""),
            "timeout": ("timeout", "int"),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        agent_id: Input[str],
        display_name: Input[str],
        script: Input[str],
        icon: Input[str] | None = None,
        log_path: Input[str] | None = None,
        run_on_start: Input[bool] | None = None,
        run_on_stop: Input[bool] | None = None,
        start_blocks_login: Input[bool] | None = None,
        cron: Input[str] | None = None,
        timeout: Input[int] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param agent_id: An agent's `id`, or a dev container's `subagentId`.
        :param display_name: The label of the script's log.
        :param script: The script's text.
        :param icon: An icon's URL, or the path of one of Coder's own: `/icon/git.svg`.
        :param log_path: A file in the workspace for the script's output. A relative path is under the agent's
            log folder.
        :param run_on_start: Runs the script when the agent starts. Defaults to `false`.
        :param run_on_stop: Runs the script before the agent stops. Defaults to `false`.
        :param start_blocks_login: Has users wait for the script to end before they can connect. It needs
            `runOnStart`. Defaults to `false`.
        :param cron: Runs the script on a schedule of six fields, **seconds first**: `0 0 22 * * *` is ten at
            night.
        :param timeout: Seconds that the script may take, at least 1. There is no limit if this is not set.
        """
        self._register(resource_name, opts, locals())


class WorkspacePreset(_runtime.Resource, pulumi.CustomResource):
    """A named set of parameter values that users can pick, and for which Coder can keep workspaces built ahead."""

    if TYPE_CHECKING:
        name: Output[str]
        """The name that users see. It is the logical name if this is not set."""
        description: Output[str]
        """What the preset is for, in at most 128 bytes."""
        icon: Output[str]
        """An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`."""
        default: Output[bool]
        """Selects the preset when the form opens. At most one preset can be the default. Defaults to `false`."""
        prebuilds: Output[types.WorkspacePresetPrebuilds | None]
        """Keeps workspaces built ahead. Coder needs a Premium licence for it."""
        parameters: Output[Mapping[str, str]]
        """Values by parameter name, as text."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:WorkspacePreset",
        inputs={
            "name": ("name", ""),
            "description": ("description", ""),
            "icon": ("icon", ""),
            "default": ("default", ""),
            "parameters": ("parameters", ""),
            "prebuilds": ("prebuilds", "WorkspacePresetPrebuilds"),
        },
        outputs={
            "name": ("name", ""),
            "description": ("description", ""),
            "icon": ("icon", ""),
            "default": ("default", ""),
            "prebuilds": ("prebuilds", "WorkspacePresetPrebuilds"),
            "parameters": ("parameters", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        name: Input[str] | None = None,
        description: Input[str] | None = None,
        icon: Input[str] | None = None,
        default: Input[bool] | None = None,
        parameters: Input[Mapping[str, Input[str | float | bool | Sequence[Input[str]]]]] | None = None,
        prebuilds: Input[types.WorkspacePresetPrebuildsArgs] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param name: The name that users see. It is the logical name if this is not set.
        :param description: What the preset is for, in at most 128 bytes.
        :param icon: An icon's URL, or the path of one of Coder's own: `/emojis/1f680.png`.
        :param default: Selects the preset when the form opens. At most one preset can be the default. Defaults
            to `false`.
        :param parameters: Values by parameter name. Each must be one that its parameter allows.
        :param prebuilds: Keeps workspaces built ahead. Coder needs a Premium licence for it.
        """
        self._register(resource_name, opts, locals())


class WorkspaceTags(_runtime.Resource, pulumi.CustomResource):
    """Tags that a provisioner must have to build the template's workspaces."""

    if TYPE_CHECKING:
        tags: Output[Mapping[str, str]]
        """The tags' values, by name."""

    _table = _runtime.Table(
        _PACKAGE,
        "coder:index:WorkspaceTags",
        inputs={
            "tags": ("tags", ""),
        },
        outputs={
            "tags": ("tags", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        tags: Input[Mapping[str, Input[str]]] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param tags: The tags' values, by name.
        """
        self._register(resource_name, opts, locals())


class Provider(_runtime.Resource, pulumi.ProviderResource):
    """The build that the provider serves. `pulumi-coder` supplies it; under plain `pulumi up` it is the stack's
    config.
    """

    _table = _runtime.Table(
        _PACKAGE,
        "pulumi:providers:coder",
        inputs={
            "url": ("url", ""),
            "transition": ("transition", ""),
            "importing": ("importing", ""),
            "parameters": ("parameters", ""),
            "previous_parameters": ("previousParameters", ""),
            "workspace": ("workspace", "ProviderWorkspace"),
            "owner": ("owner", "ProviderOwner"),
            "external_auth_tokens": ("externalAuthTokens", ""),
        },
        outputs={
        },
        secrets=["externalAuthTokens"],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        url: Input[str] | None = None,
        transition: Input[str] | None = None,
        importing: Input[bool] | None = None,
        parameters: Input[Mapping[str, Input[str | float | bool | Sequence[Input[str]]]]] | None = None,
        previous_parameters: Input[Mapping[str, Input[str | float | bool | Sequence[Input[str]]]]] | None = None,
        workspace: Input[types.ProviderWorkspaceArgs] | None = None,
        owner: Input[types.ProviderOwnerArgs] | None = None,
        external_auth_tokens: Input[Mapping[str, Input[str]]] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param url: The URL at which agents reach Coder. Set it on an explicit provider when that is not the
            access URL.
        :param transition: What the build does. It is a start if this is not set. One of `start`, `stop`,
            `destroy`.
        :param importing: Whether this is a template import, in which a required parameter reads as a
            placeholder.
        :param parameters: Parameter values, by name.
        :param previous_parameters: The preceding build's parameter values, for `validation.monotonic`.
        :param workspace: The workspace and its template.
        :param owner: The workspace's owner.
        :param external_auth_tokens: The owner's access tokens, by the id of the external auth provider.
        """
        self._register(resource_name, opts, locals())


class GetProvisionerResult(NamedTuple):
    """The machine that runs the build, for an agent that will run on it too."""

    os: str
    """Its operating system, as an agent's `os` spells it."""
    arch: str
    """Its processor architecture, as an agent's `arch` spells it."""


class GetWorkspaceResult(NamedTuple):
    """The workspace that is being built."""

    id: str
    """The workspace's id, which never changes. Name what must survive after this."""
    name: str
    """The workspace's name, which its owner can change."""
    transition: str
    """What the build does. One of `start`, `stop`, `destroy`."""
    start_count: int
    """1 on a start, and otherwise 0."""
    is_prebuild: bool
    """Whether this builds a prebuilt workspace that nobody has claimed."""
    is_prebuild_claim: bool
    """Whether this hands a prebuilt workspace to its owner."""
    prebuild_count: int
    """1 if `isPrebuild`, and otherwise 0."""
    template_id: str
    """The template's id."""
    template_name: str
    """The template's name."""
    template_version: str
    """The name of the template's version."""
    access_url: str
    """The deployment's URL."""
    access_port: int
    """The port of that URL."""


class GetWorkspaceOwnerResult(NamedTuple):
    """The user who owns the workspace."""

    id: str
    """The user's id."""
    name: str
    """The username, which can change."""
    full_name: str
    """The user's full name."""
    email: str
    """The user's email address."""
    ssh_public_key: str
    """The public half of the SSH key that Coder made for the user."""
    ssh_private_key: Output[str]
    """The private half of that key."""
    session_token: Output[str]
    """A token for Coder's API, which is renewed at each start."""
    oidc_access_token: Output[str]
    """The user's OpenID Connect access token, if they signed in that way."""
    login_type: str
    """How the user signs in."""
    groups: Sequence[str]
    """The names of the user's groups."""
    rbac_roles: Sequence[types.WorkspaceOwnerRole]
    """The user's roles."""
