# Generated from sdk/schema by `make generate`. Do not edit.
"""The types of the compute provider's nested values."""

from __future__ import annotations

from typing import TypedDict

from pulumi import Input


class DockerTargetArgs(TypedDict):
    """A Docker or Podman container."""

    container: Input[str]
    """The container's id or name."""


class DockerTarget(TypedDict):
    """A Docker or Podman container."""

    container: str
    """The container's id or name."""


class KubernetesTargetArgs(TypedDict, total=False):
    """A container of a Kubernetes pod. Give `pod` or `selector`."""

    pod: Input[str] | None
    """The pod's name."""
    selector: Input[str] | None
    """A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used."""
    namespace: Input[str] | None
    """Defaults to the namespace of the kubeconfig's context."""
    container: Input[str] | None
    """Defaults to the pod's default container, or else its first."""


class KubernetesTarget(TypedDict, total=False):
    """A container of a Kubernetes pod. Give `pod` or `selector`."""

    pod: str
    """The pod's name."""
    selector: str
    """A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used."""
    namespace: str
    """Defaults to the namespace of the kubeconfig's context."""
    container: str
    """Defaults to the pod's default container, or else its first."""


class _LxdTargetArgs(TypedDict):
    instance: Input[str]
    """The instance's name."""


class LxdTargetArgs(_LxdTargetArgs, total=False):
    """An LXD or Incus instance."""

    project: Input[str] | None
    """Defaults to the project `default`."""


class _LxdTarget(TypedDict):
    instance: str
    """The instance's name."""


class LxdTarget(_LxdTarget, total=False):
    """An LXD or Incus instance."""

    project: str
    """Defaults to the project `default`."""


class _MountArgs(TypedDict):
    path: Input[str]
    """The absolute path in the container."""


class MountArgs(_MountArgs, total=False):
    """Something mounted in a container. Give `volume` or `hostPath`."""

    volume: Input[str] | None
    """The name of a volume that exists."""
    host_path: Input[str] | None
    """An absolute path on the engine's host."""
    read_only: Input[bool] | None
    """Whether the container may only read it. Defaults to `false`."""


class _Mount(TypedDict):
    path: str
    """The absolute path in the container."""


class Mount(_Mount, total=False):
    """Something mounted in a container. Give `volume` or `hostPath`."""

    volume: str
    """The name of a volume that exists."""
    host_path: str
    """An absolute path on the engine's host."""
    read_only: bool
    """Whether the container may only read it. Defaults to `false`."""


class _PortArgs(TypedDict):
    internal: Input[int]
    """The port in the container."""


class PortArgs(_PortArgs, total=False):
    """A port of a container that is published on the engine's host."""

    external: Input[int] | None
    """The port on the host. Defaults to a free one."""
    ip: Input[str] | None
    """The host's address to listen on. Give `0.0.0.0` to let other machines in. Defaults to `127.0.0.1`."""
    protocol: Input[str] | None
    """The protocol. One of `tcp`, `udp`, `sctp`. Defaults to `tcp`."""


class _Port(TypedDict):
    internal: int
    """The port in the container."""


class Port(_Port, total=False):
    """A port of a container that is published on the engine's host."""

    external: int
    """The port on the host. Defaults to a free one."""
    ip: str
    """The host's address to listen on. Give `0.0.0.0` to let other machines in. Defaults to `127.0.0.1`."""
    protocol: str
    """The protocol. One of `tcp`, `udp`, `sctp`. Defaults to `tcp`."""


class TargetArgs(TypedDict, total=False):
    """Where a command runs or a file lives. Give exactly one."""

    docker: Input[DockerTargetArgs] | None
    """A Docker or Podman container."""
    kubernetes: Input[KubernetesTargetArgs] | None
    """A container of a Kubernetes pod."""
    lxd: Input[LxdTargetArgs] | None
    """An LXD or Incus instance."""


class Target(TypedDict, total=False):
    """Where a command runs or a file lives. Give exactly one."""

    docker: DockerTarget
    """A Docker or Podman container."""
    kubernetes: KubernetesTarget
    """A container of a Kubernetes pod."""
    lxd: LxdTarget
    """An LXD or Incus instance."""
