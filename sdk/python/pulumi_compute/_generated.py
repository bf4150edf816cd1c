# Generated from sdk/schema by `make generate`. Do not edit.
"""The resources of the compute provider."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pulumi
from pulumi import Input, Output

from pulumi_coder import _runtime

if TYPE_CHECKING:
    from . import types

__all__ = [
    "Command",
    "Container",
    "File",
    "Provider",
    "Volume",
]

_PACKAGE = _runtime.Package(
    download_url="unpublished://pulumi-coder",
    objects={
        "DockerTarget": {
            "container": ("container", ""),
        },
        "KubernetesTarget": {
            "pod": ("pod", ""),
            "selector": ("selector", ""),
            "namespace": ("namespace", ""),
            "container": ("container", ""),
        },
        "LxdTarget": {
            "instance": ("instance", ""),
            "project": ("project", ""),
        },
        "Mount": {
            "volume": ("volume", ""),
            "host_path": ("hostPath", ""),
            "path": ("path", ""),
            "read_only": ("readOnly", ""),
        },
        "Port": {
            "internal": ("internal", "int"),
            "external": ("external", "int"),
            "ip": ("ip", ""),
            "protocol": ("protocol", ""),
        },
        "Target": {
            "docker": ("docker", "DockerTarget"),
            "kubernetes": ("kubernetes", "KubernetesTarget"),
            "lxd": ("lxd", "LxdTarget"),
        },
    },
)


class Command(_runtime.Resource, pulumi.CustomResource):
    """Shell commands that run on the local machine, or inside a container, pod or instance, when this resource is
    created, changed and deleted. A new instance of the target runs `create` again.
    """

    if TYPE_CHECKING:
        create: Output[str | None]
        """The script that runs on creation. If it fails, nothing is recorded and the next build runs it again."""
        update: Output[str | None]
        """The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell` changes. Without
        it, such a change runs the old `delete` and then the new `create`.
        """
        delete: Output[str | None]
        """The script that runs on deletion, unless the target is gone or stopped. Like `update`, it finds the
        standard output of `create` in `PULUMI_COMMAND_STDOUT`.
        """
        triggers: Output[Sequence[Any]]
        """Values of any type. When one changes, `delete` runs and then `create`."""
        env: Output[Mapping[str, str]]
        """Environment variables, added to the target's. This is the place for secrets."""
        stdin: Output[str | None]
        """The standard input of each script, up to 4 MiB."""
        user: Output[str | None]
        """The user to run as, by name or number. Defaults to the target's own."""
        directory: Output[str | None]
        """The working directory. Defaults to the target's own, and on the local machine to the template's folder."""
        shell: Output[str | None]
        """A POSIX shell, such as `bash`. Defaults to `/bin/sh`."""
        timeout: Output[float | None]
        """Seconds after which a script and the processes it started are ended. There is no limit by default."""
        target: Output[types.Target | None]
        """Where to run. Defaults to the local machine."""
        stdout: Output[str]
        """The last 64 KiB of the standard output of the latest `create` or `update`, without its final line breaks.
        It is secret if any input is.
        """
        stderr: Output[str]
        """The same of its standard error."""
        exit_code: Output[int]
        """Its exit status. Any but 0 fails the build."""
        create_stdout: Output[str]
        """What `stdout` was after `create`."""
        instance: Output[str]
        """The identity of the container, pod or instance that it ran in."""

    _table = _runtime.Table(
        _PACKAGE,
        "compute:index:Command",
        inputs={
            "create": ("create", ""),
            "update": ("update", ""),
            "delete": ("delete", ""),
            "triggers": ("triggers", ""),
            "env": ("env", ""),
            "stdin": ("stdin", ""),
            "user": ("user", ""),
            "directory": ("directory", ""),
            "shell": ("shell", ""),
            "timeout": ("timeout", ""),
            "target": ("target", "Target"),
        },
        outputs={
            "create": ("create", ""),
            "update": ("update", ""),
            "delete": ("delete", ""),
            "triggers": ("triggers", ""),
            "env": ("env", ""),
            "stdin": ("stdin", ""),
            "user": ("user", ""),
            "directory": ("directory", ""),
            "shell": ("shell", ""),
            "timeout": ("timeout", ""),
            "target": ("target", "Target"),
            "stdout": ("stdout", ""),
            "stderr": ("stderr", ""),
            "exit_code": ("exitCode", "int"),
            "create_stdout": ("createStdout", ""),
            "instance": ("instance", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        create: Input[str] | None = None,
        update: Input[str] | None = None,
        delete: Input[str] | None = None,
        triggers: Input[Sequence[Input[Any]]] | None = None,
        env: Input[Mapping[str, Input[str]]] | None = None,
        stdin: Input[str] | None = None,
        user: Input[str] | None = None,
        directory: Input[str] | None = None,
        shell: Input[str] | None = None,
        timeout: Input[float] | None = None,
        target: Input[types.TargetArgs] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param create: The script that runs on creation. If it fails, nothing is recorded and the next build
            runs it again.
        :param update: The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell`
            changes. Without it, such a change runs the old `delete` and then the new `create`.
        :param delete: The script that runs on deletion, unless the target is gone or stopped. Like `update`, it
            finds the standard output of `create` in `PULUMI_COMMAND_STDOUT`.
        :param triggers: Values of any type. When one changes, `delete` runs and then `create`.
        :param env: Environment variables, added to the target's. This is the place for secrets.
        :param stdin: The standard input of each script, up to 4 MiB.
        :param user: The user to run as, by name or number. Defaults to the target's own.
        :param directory: The working directory. Defaults to the target's own, and on the local machine to the
            template's folder.
        :param shell: A POSIX shell, such as `bash`. Defaults to `/bin/sh`.
        :param timeout: Seconds after which a script and the processes it started are ended. There is no limit
            by default.
        :param target: Where to run. Defaults to the local machine.
        """
        self._register(resource_name, opts, locals())


class Container(_runtime.Resource, pulumi.CustomResource):
    """A running Docker or Podman container. A change replaces it, the old one going first, and one that has stopped
    is started again. Import one by its id or name.
    """

    if TYPE_CHECKING:
        image: Output[str]
        """The image, by tag, digest or id. A tag that moves replaces nothing."""
        pull: Output[str]
        """When to pull the image, with the credentials of `docker login` or `podman login`, as the container is
        made. One of `missing`, `always`, `never`. Defaults to `missing`.
        """
        command: Output[Sequence[str] | None]
        """The program and its arguments, in place of the image's."""
        entrypoint: Output[Sequence[str] | None]
        """The entry point, in place of the image's."""
        env: Output[Mapping[str, str]]
        """Environment variables."""
        user: Output[str | None]
        """`user` or `user:group`, by name or number, in place of the image's."""
        working_dir: Output[str | None]
        """The working directory, in place of the image's."""
        hostname: Output[str | None]
        """The host name inside."""
        labels: Output[Mapping[str, str]]
        """Labels."""
        cpus: Output[float | None]
        """How many CPUs it may use, such as `2` or `0.5`."""
        memory: Output[int | None]
        """How much memory it may use, in MiB."""
        mounts: Output[Sequence[types.Mount]]
        """Volumes and folders of the engine's host."""
        ports: Output[Sequence[types.Port]]
        """Ports to publish on the engine's host."""
        network: Output[str | None]
        """A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge."""
        extra_hosts: Output[Mapping[str, str]]
        """Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the engine's host."""
        init: Output[bool]
        """Whether the engine's init runs as the first process, to reap orphans and pass on signals. Defaults to
        `false`.
        """
        privileged: Output[bool]
        """Whether it gets every capability and device of the host. Defaults to `false`."""
        runtime: Output[str | None]
        """The OCI runtime, such as `sysbox-runc`."""
        restart: Output[str]
        """When the engine restarts it. One of `no`, `on-failure`, `always`, `unless-stopped`. Defaults to `no`."""
        destroy_grace_seconds: Output[int]
        """Seconds between SIGTERM and SIGKILL when it is deleted, up to 600. Defaults to `0`."""
        host_config: Output[Mapping[str, Any]]
        """Any other part of the engine's `HostConfig`, under the engine's own names, such as `{"CapAdd":
        ["SYS_PTRACE"]}`. Its lists add to those that the other inputs make, and its other values win.
        """
        name: Output[str]
        """The container's name."""
        image_id: Output[str]
        """The id of the image that it was made from."""
        ip_address: Output[str]
        """Its address, which is empty if it has no network of its own."""
        published_ports: Output[Mapping[str, int]]
        """The host's port for each published one, by keys such as `8080/tcp`."""
        running: Output[bool]
        """Whether it was running when last seen."""

    _table = _runtime.Table(
        _PACKAGE,
        "compute:index:Container",
        inputs={
            "image": ("image", ""),
            "pull": ("pull", ""),
            "name": ("name", ""),
            "command": ("command", ""),
            "entrypoint": ("entrypoint", ""),
            "env": ("env", ""),
            "user": ("user", ""),
            "working_dir": ("workingDir", ""),
            "hostname": ("hostname", ""),
            "labels": ("labels", ""),
            "cpus": ("cpus", ""),
            "memory": ("memory", "int"),
            "mounts": ("mounts", "[Mount"),
            "ports": ("ports", "[Port"),
            "network": ("network", ""),
            "extra_hosts": ("extraHosts", ""),
            "init": ("init", ""),
            "privileged": ("privileged", ""),
            "runtime": ("runtime", ""),
            "restart": ("restart", ""),
            "destroy_grace_seconds": ("destroyGraceSeconds", "int"),
            "host_config": ("hostConfig", ""),
        },
        outputs={
            "image": ("image", ""),
            "pull": ("pull", ""),
            "command": ("command", ""),
            "entrypoint": ("entrypoint", ""),
            "env": ("env", ""),
            "user": ("user", ""),
            "working_dir": ("workingDir", ""),
            "hostname": ("hostname", ""),
            "labels": ("labels", ""),
            "cpus": ("cpus", ""),
            "memory": ("memory", "int"),
            "mounts": ("mounts", "[Mount"),
            "ports": ("ports", "[Port"),
            "network": ("network", ""),
            "extra_hosts": ("extraHosts", ""),
            "init": ("init", ""),
            "privileged": ("privileged", ""),
            "runtime": ("runtime", ""),
            "restart": ("restart", ""),
            "destroy_grace_seconds": ("destroyGraceSeconds", "int"),
            "host_config": ("hostConfig", ""),
            "name": ("name", ""),
            "image_id": ("imageId", ""),
            "ip_address": ("ipAddress", ""),
            "published_ports": ("publishedPorts", "{int"),
            "running": ("running", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        image: Input[str],
        pull: Input[str] | None = None,
        name: Input[str] | None = None,
        command: Input[Sequence[Input[str]]] | None = None,
        entrypoint: Input[Sequence[Input[str]]] | None = None,
        env: Input[Mapping[str, Input[str]]] | None = None,
        user: Input[str] | None = None,
        working_dir: Input[str] | None = None,
        hostname: Input[str] | None = None,
        labels: Input[Mapping[str, Input[str]]] | None = None,
        cpus: Input[float] | None = None,
        memory: Input[int] | None = None,
        mounts: Input[Sequence[Input[types.MountArgs]]] | None = None,
        ports: Input[Sequence[Input[types.PortArgs]]] | None = None,
        network: Input[str] | None = None,
        extra_hosts: Input[Mapping[str, Input[str]]] | None = None,
        init: Input[bool] | None = None,
        privileged: Input[bool] | None = None,
        runtime: Input[str] | None = None,
        restart: Input[str] | None = None,
        destroy_grace_seconds: Input[int] | None = None,
        host_config: Input[Mapping[str, Input[Any]]] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param image: The image, by tag, digest or id. A tag that moves replaces nothing.
        :param pull: When to pull the image, with the credentials of `docker login` or `podman login`, as the
            container is made. One of `missing`, `always`, `never`. Defaults to `missing`.
        :param name: Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`.
        :param command: The program and its arguments, in place of the image's.
        :param entrypoint: The entry point, in place of the image's.
        :param env: Environment variables.
        :param user: `user` or `user:group`, by name or number, in place of the image's.
        :param working_dir: The working directory, in place of the image's.
        :param hostname: The host name inside.
        :param labels: Labels.
        :param cpus: How many CPUs it may use, such as `2` or `0.5`.
        :param memory: How much memory it may use, in MiB.
        :param mounts: Volumes and folders of the engine's host.
        :param ports: Ports to publish on the engine's host.
        :param network: A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge.
        :param extra_hosts: Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the
            engine's host.
        :param init: Whether the engine's init runs as the first process, to reap orphans and pass on signals.
            Defaults to `false`.
        :param privileged: Whether it gets every capability and device of the host. Defaults to `false`.
        :param runtime: The OCI runtime, such as `sysbox-runc`.
        :param restart: When the engine restarts it. One of `no`, `on-failure`, `always`, `unless-stopped`.
            Defaults to `no`.
        :param destroy_grace_seconds: Seconds between SIGTERM and SIGKILL when it is deleted, up to 600.
            Defaults to `0`.
        :param host_config: Any other part of the engine's `HostConfig`, under the engine's own names, such as
            `{"CapAdd": ["SYS_PTRACE"]}`. Its lists add to those that the other inputs make, and its other values
            win.
        """
        self._register(resource_name, opts, locals())


class File(_runtime.Resource, pulumi.CustomResource):
    """A file, or a folder of files, on the local machine or inside a container, pod or instance. It is written over
    what is at its path, restored when a refresh finds it changed, and removed on deletion. Give exactly one of
    `content`, `contentBase64` and `source`.
    """

    if TYPE_CHECKING:
        path: Output[str]
        """The absolute path on the target. Missing folders are made."""
        content: Output[str | None]
        """The text, up to 4 MiB."""
        content_base64: Output[str | None]
        """The bytes in base64, up to 4 MiB."""
        source: Output[str | None]
        """A local file or folder of any size, relative to the template. A folder's files are merged into `path`, and
        other files there are never touched.
        """
        mode: Output[str | None]
        """The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret content, `0755`
        for an executable source, and otherwise `0644`.
        """
        owner: Output[str | None]
        """`user` or `user:group`, by name or number, for the files and any folders made. Defaults to the target's
        own user.
        """
        target: Output[types.Target | None]
        """Where the file lives. Defaults to the local machine."""
        sha256: Output[str]
        """The SHA-256 of the content, or of a folder's names and contents. It suits a Command's `triggers`."""
        folder: Output[str]
        """The folder that `files` are relative to."""
        files: Output[Sequence[str]]
        """The files that were written."""
        executables: Output[Sequence[str]]
        """Those of them whose source is executable."""
        created_folders: Output[Sequence[str]]
        """The folders that had to be made. Deletion removes those that are then empty."""
        fingerprint: Output[str]
        """A hash of the contents, modes and owners as they were written."""
        drifted: Output[bool]
        """Whether the last refresh found them changed."""
        instance: Output[str]
        """The identity of the container, pod or instance that holds them."""

    _table = _runtime.Table(
        _PACKAGE,
        "compute:index:File",
        inputs={
            "path": ("path", ""),
            "content": ("content", ""),
            "content_base64": ("contentBase64", ""),
            "source": ("source", ""),
            "mode": ("mode", ""),
            "owner": ("owner", ""),
            "target": ("target", "Target"),
        },
        outputs={
            "path": ("path", ""),
            "content": ("content", ""),
            "content_base64": ("contentBase64", ""),
            "source": ("source", ""),
            "mode": ("mode", ""),
            "owner": ("owner", ""),
            "target": ("target", "Target"),
            "sha256": ("sha256", ""),
            "folder": ("folder", ""),
            "files": ("files", ""),
            "executables": ("executables", ""),
            "created_folders": ("createdFolders", ""),
            "fingerprint": ("fingerprint", ""),
            "drifted": ("drifted", ""),
            "instance": ("instance", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        path: Input[str],
        content: Input[str] | None = None,
        content_base64: Input[str] | None = None,
        source: Input[str] | None = None,
        mode: Input[str] | None = None,
        owner: Input[str] | None = None,
        target: Input[types.TargetArgs] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param path: The absolute path on the target. Missing folders are made.
        :param content: The text, up to 4 MiB.
        :param content_base64: The bytes in base64, up to 4 MiB.
        :param source: A local file or folder of any size, relative to the template. A folder's files are merged
            into `path`, and other files there are never touched.
        :param mode: The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret
            content, `0755` for an executable source, and otherwise `0644`.
        :param owner: `user` or `user:group`, by name or number, for the files and any folders made. Defaults to
            the target's own user.
        :param target: Where the file lives. Defaults to the local machine.
        """
        self._register(resource_name, opts, locals())


class Volume(_runtime.Resource, pulumi.CustomResource):
    """A Docker or Podman volume, such as a workspace's home. Import one by its name."""

    if TYPE_CHECKING:
        driver_opts: Output[Mapping[str, str] | None]
        """The driver's options."""
        labels: Output[Mapping[str, str]]
        """Labels, set when the volume is made. An engine cannot change them later, and a change never replaces the
        volume.
        """
        name: Output[str]
        """The volume's name, for a container's `mounts`."""
        driver: Output[str]
        """Its driver."""
        mountpoint: Output[str]
        """Where its files are on the engine's host."""
        workspace: Output[str]
        """The workspace that made it. It is empty for a volume that was made by other means and imported."""

    _table = _runtime.Table(
        _PACKAGE,
        "compute:index:Volume",
        inputs={
            "name": ("name", ""),
            "driver": ("driver", ""),
            "driver_opts": ("driverOpts", ""),
            "labels": ("labels", ""),
        },
        outputs={
            "driver_opts": ("driverOpts", ""),
            "labels": ("labels", ""),
            "name": ("name", ""),
            "driver": ("driver", ""),
            "mountpoint": ("mountpoint", ""),
            "workspace": ("workspace", ""),
        },
        secrets=[],
    )

    def __init__(
        self,
        resource_name: str,
        opts: pulumi.ResourceOptions | None = None,
        *,
        name: Input[str] | None = None,
        driver: Input[str] | None = None,
        driver_opts: Input[Mapping[str, Input[str]]] | None = None,
        labels: Input[Mapping[str, Input[str]]] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param name: Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`. Never build it from a name that a user can
            change.
        :param driver: The volume driver. Defaults to the engine's own, `local`.
        :param driver_opts: The driver's options.
        :param labels: Labels, set when the volume is made. An engine cannot change them later, and a change
            never replaces the volume.
        """
        self._register(resource_name, opts, locals())


class Provider(_runtime.Resource, pulumi.ProviderResource):
    """Where the engines are. Each is contacted only when a resource needs it, and no setting replaces a resource."""

    _table = _runtime.Table(
        _PACKAGE,
        "pulumi:providers:compute",
        inputs={
            "docker_host": ("dockerHost", ""),
            "docker_cert_path": ("dockerCertPath", ""),
            "kubeconfig": ("kubeconfig", ""),
            "kube_context": ("kubeContext", ""),
            "lxd_socket": ("lxdSocket", ""),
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
        docker_host: Input[str] | None = None,
        docker_cert_path: Input[str] | None = None,
        kubeconfig: Input[str] | None = None,
        kube_context: Input[str] | None = None,
        lxd_socket: Input[str] | None = None,
    ) -> None:
        """
        :param resource_name: The logical name, unique among resources of this type.
        :param docker_host: The Docker or Podman engine, as `unix://PATH` or `tcp://HOST:PORT`. Defaults to
            `DOCKER_HOST`, `CONTAINER_HOST`, the current Docker context, then the usual sockets.
        :param docker_cert_path: A folder holding `ca.pem`, `cert.pem` and `key.pem`, to reach a `tcp://` engine
            with TLS. Defaults to `DOCKER_CERT_PATH` when `DOCKER_TLS_VERIFY` is set.
        :param kubeconfig: The path of a kubeconfig file. Defaults to `KUBECONFIG`, `~/.kube/config`, then the
            pod's service account.
        :param kube_context: The kubeconfig's context. Defaults to its current one.
        :param lxd_socket: The path of LXD's or Incus's socket. Defaults to `INCUS_SOCKET`, `LXD_SOCKET`,
            `INCUS_DIR`, `LXD_DIR`, then the usual sockets.
        """
        self._register(resource_name, opts, locals())
