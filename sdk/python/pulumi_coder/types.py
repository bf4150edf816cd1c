# Generated from sdk/schema by `make generate`. Do not edit.
"""The types of the coder provider's nested values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from pulumi import Input


class AgentDisplayAppsArgs(TypedDict, total=False):
    """Which of Coder's own apps the dashboard offers."""

    vscode: Input[bool] | None
    """VS Code Desktop. Defaults to `true`."""
    vscode_insiders: Input[bool] | None
    """VS Code Insiders. Defaults to `false`."""
    web_terminal: Input[bool] | None
    """The terminal in the browser. Defaults to `true`."""
    ssh_helper: Input[bool] | None
    """The instructions for SSH. Defaults to `true`."""
    port_forwarding_helper: Input[bool] | None
    """The list of open ports. Defaults to `true`."""


class AgentDisplayApps(TypedDict, total=False):
    """Which of Coder's own apps the dashboard offers."""

    vscode: bool
    """VS Code Desktop. Defaults to `true`."""
    vscode_insiders: bool
    """VS Code Insiders. Defaults to `false`."""
    web_terminal: bool
    """The terminal in the browser. Defaults to `true`."""
    ssh_helper: bool
    """The instructions for SSH. Defaults to `true`."""
    port_forwarding_helper: bool
    """The list of open ports. Defaults to `true`."""


class AgentMemoryMonitorArgs(TypedDict):
    """Watches the workspace's memory."""

    enabled: Input[bool]
    """Whether it is on."""
    threshold: Input[int]
    """The percentage in use, from 0 to 100, at which it warns."""


class AgentMemoryMonitor(TypedDict):
    """Watches the workspace's memory."""

    enabled: bool
    """Whether it is on."""
    threshold: int
    """The percentage in use, from 0 to 100, at which it warns."""


class _AgentMetadataArgs(TypedDict):
    key: Input[str]
    """Identifies the figure within the agent."""
    script: Input[str]
    """The script, whose output is shown."""
    interval: Input[int]
    """Seconds between runs."""


class AgentMetadataArgs(_AgentMetadataArgs, total=False):
    """A figure that the agent measures by running a script."""

    display_name: Input[str] | None
    """The label in the dashboard."""
    timeout: Input[int] | None
    """Seconds that one run may take. Defaults to `0`."""
    order: Input[int] | None
    """The figure's place in the dashboard, lowest first. Defaults to `0`."""


class _AgentMetadata(TypedDict):
    key: str
    """Identifies the figure within the agent."""
    script: str
    """The script, whose output is shown."""
    interval: int
    """Seconds between runs."""


class AgentMetadata(_AgentMetadata, total=False):
    """A figure that the agent measures by running a script."""

    display_name: str
    """The label in the dashboard."""
    timeout: int
    """Seconds that one run may take. Defaults to `0`."""
    order: int
    """The figure's place in the dashboard, lowest first. Defaults to `0`."""


class AgentResourcesMonitoringArgs(TypedDict, total=False):
    """When to warn the owner that memory or disk space is running out. Give at least one monitor."""

    memory: Input[AgentMemoryMonitorArgs] | None
    """Watches memory."""
    volumes: Input[Sequence[Input[AgentVolumeMonitorArgs]]] | None
    """Each watches one file system."""


class AgentResourcesMonitoring(TypedDict, total=False):
    """When to warn the owner that memory or disk space is running out. Give at least one monitor."""

    memory: AgentMemoryMonitor
    """Watches memory."""
    volumes: Sequence[AgentVolumeMonitor]
    """Each watches one file system."""


class AgentVolumeMonitorArgs(TypedDict):
    """Watches one file system in the workspace."""

    path: Input[str]
    """An absolute path on that file system."""
    enabled: Input[bool]
    """Whether it is on."""
    threshold: Input[int]
    """The percentage in use, from 0 to 100, at which it warns."""


class AgentVolumeMonitor(TypedDict):
    """Watches one file system in the workspace."""

    path: str
    """An absolute path on that file system."""
    enabled: bool
    """Whether it is on."""
    threshold: int
    """The percentage in use, from 0 to 100, at which it warns."""


class AppHealthcheckArgs(TypedDict):
    """How the agent tells that an app is ready."""

    url: Input[str]
    """What the agent requests."""
    interval: Input[int]
    """Seconds between requests."""
    threshold: Input[int]
    """How many failures in a row make the app unhealthy."""


class AppHealthcheck(TypedDict):
    """How the agent tells that an app is ready."""

    url: str
    """What the agent requests."""
    interval: int
    """Seconds between requests."""
    threshold: int
    """How many failures in a row make the app unhealthy."""


class _MetadataItemArgs(TypedDict):
    key: Input[str]
    """Its label, unique within the resource."""


class MetadataItemArgs(_MetadataItemArgs, total=False):
    """One fact about a resource."""

    value: Input[str] | None
    """Its text. Coder leaves out an item that has none."""
    sensitive: Input[bool] | None
    """Hides the text until the user asks for it. A secret value is always hidden. Defaults to `false`."""


class _MetadataItem(TypedDict):
    key: str
    """Its label, unique within the resource."""


class MetadataItem(_MetadataItem, total=False):
    """One fact about a resource."""

    value: str
    """Its text. Coder leaves out an item that has none."""
    sensitive: bool
    """Hides the text until the user asks for it. A secret value is always hidden. Defaults to `false`."""


class _ParameterOptionArgs(TypedDict):
    name: Input[str]
    """The label in the form."""
    value: Input[str]
    """The value, as text."""


class ParameterOptionArgs(_ParameterOptionArgs, total=False):
    """One value that a parameter allows."""

    description: Input[str] | None
    """More about the option."""
    icon: Input[str] | None
    """An icon's URL, or the path of one of Coder's own."""
    when: Input[ParameterWhenArgs] | None
    """Offers the option only when this holds."""


class _ParameterOption(TypedDict):
    name: str
    """The label in the form."""
    value: str
    """The value, as text."""


class ParameterOption(_ParameterOption, total=False):
    """One value that a parameter allows."""

    description: str
    """More about the option."""
    icon: str
    """An icon's URL, or the path of one of Coder's own."""
    when: ParameterWhen
    """Offers the option only when this holds."""


class ParameterValidationArgs(TypedDict, total=False):
    """Rules that a parameter's value must meet. With any of them, a number must be whole."""

    min: Input[int] | None
    """The lowest number allowed."""
    max: Input[int] | None
    """The highest number allowed."""
    monotonic: Input[str] | None
    """The one direction in which a number may move between builds. One of `increasing`, `decreasing`."""
    regex: Input[str] | None
    """A pattern in Go's syntax that must match somewhere in a string. It needs `error`."""
    error: Input[str] | None
    """What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in."""


class ParameterValidation(TypedDict, total=False):
    """Rules that a parameter's value must meet. With any of them, a number must be whole."""

    min: int
    """The lowest number allowed."""
    max: int
    """The highest number allowed."""
    monotonic: str
    """The one direction in which a number may move between builds. One of `increasing`, `decreasing`."""
    regex: str
    """A pattern in Go's syntax that must match somewhere in a string. It needs `error`."""
    error: str
    """What users are told about a bad value. For a number, `{min}`, `{max}` and `{value}` are filled in."""


class ParameterWhenArgs(TypedDict, total=False):
    """A condition on another parameter's value, on the owner's groups, or on both. All parts that are given must
    hold.
    """

    parameter: Input[str] | None
    """The name of another parameter. It needs `equals` or `oneOf`."""
    equals: Input[str | float | bool | Sequence[Input[str]]] | None
    """The value that it must have, compared as text."""
    one_of: Input[Sequence[Input[str | float | bool | Sequence[Input[str]]]]] | None
    """The values of which it must have one, compared as text."""
    group: Input[str] | None
    """A group that the workspace's owner must be in."""


class ParameterWhen(TypedDict, total=False):
    """A condition on another parameter's value, on the owner's groups, or on both. All parts that are given must
    hold.
    """

    parameter: str
    """The name of another parameter. It needs `equals` or `oneOf`."""
    equals: str | float | bool | Sequence[str]
    """The value that it must have, compared as text."""
    one_of: Sequence[str | float | bool | Sequence[str]]
    """The values of which it must have one, compared as text."""
    group: str
    """A group that the workspace's owner must be in."""


class ProviderOwnerArgs(TypedDict, total=False):
    """The user who owns the workspace."""

    id: Input[str] | None
    """The user's id. Defaults to `00000000-0000-0000-0000-000000000000`."""
    name: Input[str] | None
    """The username. Defaults to `default`."""
    full_name: Input[str] | None
    """The user's full name. Defaults to `default`."""
    email: Input[str] | None
    """The user's email address. Defaults to `default@example.com`."""
    ssh_public_key: Input[str] | None
    """The public half of the SSH key that Coder made for the user."""
    ssh_private_key: Input[str] | None
    """The private half of that key."""
    session_token: Input[str] | None
    """A token for Coder's API, which is renewed at each start."""
    oidc_access_token: Input[str] | None
    """The user's OpenID Connect access token, if they signed in that way."""
    login_type: Input[str] | None
    """How the user signs in."""
    groups: Input[Sequence[Input[str]]] | None
    """The names of the user's groups."""
    rbac_roles: Input[Sequence[Input[ProviderOwnerRoleArgs]]] | None
    """The user's roles."""


class ProviderOwnerRoleArgs(TypedDict, total=False):
    """One of a user's roles."""

    name: Input[str] | None
    """The role's name."""
    org_id: Input[str] | None
    """The organization in which it applies, or empty for the whole deployment."""


class ProviderWorkspaceArgs(TypedDict, total=False):
    """The workspace that is being built."""

    id: Input[str] | None
    """Its id. It is the nil UUID if this is not set."""
    name: Input[str] | None
    """Its name. It is `default` if this is not set."""
    build_id: Input[str] | None
    """The id of this build. A start with a new one gives agents new tokens."""
    template_id: Input[str] | None
    """The template's id."""
    template_name: Input[str] | None
    """The template's name."""
    template_version: Input[str] | None
    """The name of the template's version."""
    is_prebuild: Input[bool] | None
    """Whether this builds a prebuilt workspace that nobody has claimed. Defaults to `false`."""
    is_prebuild_claim: Input[bool] | None
    """Whether this hands a prebuilt workspace to its owner. Defaults to `false`."""


class WorkspaceOwnerRole(TypedDict):
    """One of a user's roles."""

    name: str
    """The role's name."""
    org_id: str
    """The organization in which it applies, or empty for the whole deployment."""


class WorkspacePresetExpirationPolicyArgs(TypedDict):
    """When an unclaimed prebuilt workspace is built anew."""

    ttl: Input[int]
    """Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit."""


class WorkspacePresetExpirationPolicy(TypedDict):
    """When an unclaimed prebuilt workspace is built anew."""

    ttl: int
    """Its greatest age in seconds, from 3600 (an hour) to 31536000 (a year), or 0 for no limit."""


class _WorkspacePresetPrebuildsArgs(TypedDict):
    instances: Input[int]
    """How many to keep, outside the hours of any schedule."""


class WorkspacePresetPrebuildsArgs(_WorkspacePresetPrebuildsArgs, total=False):
    """A preset's pool of prebuilt workspaces."""

    expiration_policy: Input[WorkspacePresetExpirationPolicyArgs] | None
    """When an unclaimed one is built anew."""
    scheduling: Input[WorkspacePresetSchedulingArgs] | None
    """Other numbers for certain hours."""


class _WorkspacePresetPrebuilds(TypedDict):
    instances: int
    """How many to keep, outside the hours of any schedule."""


class WorkspacePresetPrebuilds(_WorkspacePresetPrebuilds, total=False):
    """A preset's pool of prebuilt workspaces."""

    expiration_policy: WorkspacePresetExpirationPolicy
    """When an unclaimed one is built anew."""
    scheduling: WorkspacePresetScheduling
    """Other numbers for certain hours."""


class WorkspacePresetScheduleArgs(TypedDict):
    """The size of a pool during certain hours."""

    cron: Input[str]
    """The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`."""
    instances: Input[int]
    """How many to keep during them."""


class WorkspacePresetSchedule(TypedDict):
    """The size of a pool during certain hours."""

    cron: str
    """The hours, as five cron fields of which the first is `*`: `* 8-18 * * 1-5`."""
    instances: int
    """How many to keep during them."""


class WorkspacePresetSchedulingArgs(TypedDict):
    """The size of a pool by the hour."""

    timezone: Input[str]
    """The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`."""
    schedules: Input[Sequence[Input[WorkspacePresetScheduleArgs]]]
    """At least one. No two may share an hour."""


class WorkspacePresetScheduling(TypedDict):
    """The size of a pool by the hour."""

    timezone: str
    """The IANA time zone of the schedules, such as `Europe/Paris` or `UTC`."""
    schedules: Sequence[WorkspacePresetSchedule]
    """At least one. No two may share an hour."""
