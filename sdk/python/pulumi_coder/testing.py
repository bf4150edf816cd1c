"""Mocks for unit-testing a template: no engine, no provider and no infrastructure.

    stack = testing.run(".", parameters={"cpus": 8}, transition="stop")
    assert stack.one("compute:index:Volume").protect

Nothing here applies the providers' rules; `pulumi-coder check` does.
"""

from __future__ import annotations

import asyncio
import contextvars
import json
import os
import runpy
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import pulumi
import yaml
from pulumi.runtime import mocks, rpc, settings

from . import _parameter
from ._context import get_workspace

_COMPUTED = json.loads(Path(__file__).with_name("mocks.json").read_text(encoding="utf-8"))


class _ProjectLoader(yaml.SafeLoader):
    """Keeps `on`, `no` and dates as text, as a build does. PyYAML follows YAML 1.1, where they are not."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
        is_text = tag.endswith(":timestamp") or (tag.endswith(":bool") and value.lower() not in ("true", "false"))
        return self.DEFAULT_SCALAR_TAG if is_text else tag


@dataclass
class Resource:
    """A resource as the program declared it. Properties have wire names (camelCase), and secrets are in the clear."""

    type: str
    name: str
    urn: str
    parent: str
    """The parent's URN."""
    inputs: dict[str, Any]
    secret_inputs: list[str]
    """The names of the inputs that are secret, or hold a secret."""
    dependencies: list[str]
    """The URNs of the resources that it depends on."""
    protect: bool
    delete_before_replace: bool
    ignore_changes: list[str]
    id: str = ""
    outputs: dict[str, Any] = field(default_factory=dict)
    """Its inputs, and what the mocks made up for it."""


@dataclass
class Stack:
    """All that one run of a program declared."""

    resources: list[Resource] = field(default_factory=list)
    """In the order of their URNs."""
    outputs: dict[str, Any] = field(default_factory=dict)

    def all(self, type: str) -> list[Resource]:
        """The resources with a type token, such as `coder:index:App`."""
        return [resource for resource in self.resources if resource.type == type]

    def one(self, type: str, name: str | None = None) -> Resource:
        """The only resource with a type token and, if one is given, a logical name."""
        found = [resource for resource in self.all(type) if name in (None, resource.name)]
        if len(found) != 1:
            declared = ", ".join(f"{resource.type} {resource.name}" for resource in self.resources) or "nothing"
            wanted = f"{type} {name}" if name else type
            raise AssertionError(f"expected one {wanted} but found {len(found)}; the program declared {declared}")
        return found[0]


def run(
    program: str | os.PathLike[str] | Callable[[], object],
    *,
    transition: Literal["start", "stop", "destroy"] = "start",
    importing: bool = False,
    parameters: Mapping[str, object] | None = None,
    variables: Mapping[str, object] | None = None,
    workspace: Mapping[str, object] | None = None,
    owner: Mapping[str, object] | None = None,
    url: str = "https://coder.example.com",
    outputs: Callable[[Resource], Mapping[str, object] | None] | None = None,
    calls: Mapping[str, Mapping[str, object]] | None = None,
) -> Stack:
    """Runs a template's folder, or a function, as one build. What the program raises is raised here.

    :param importing: Whether this is a template import, where required parameters read as placeholders.
    :param variables: Template variables. The defaults in `Pulumi.yaml` apply.
    :param workspace: Any of `id`, `name`, `is_prebuild` and the other keys of the config `coder:workspace`.
    :param owner: Any of `name`, `email`, `groups` and the other keys of the config `coder:owner`.
    :param outputs: Gives the outputs that a resource's provider would compute, by wire name.
    :param calls: The result of each provider function that the program calls, by token.
    """
    project: dict[str, Any] = {"name": "project"}
    if not callable(program):
        folder = Path(program).resolve()
        project = _read_project(folder)
        program = lambda: _run_entry(folder, folder / project.get("main", "."))  # noqa: E731
    declared = (project.get("config") or {}).items()
    values = {
        **{key: spec.get("value", spec.get("default")) if isinstance(spec, dict) else spec for key, spec in declared},
        **(variables or {}),
        "coder:url": url,
        "coder:transition": transition,
        "coder:importing": importing,
        "coder:parameters": dict(parameters or {}),
        "coder:workspace": dict(workspace or {}),
        "coder:owner": dict(owner or {}),
    }
    config = {
        key if ":" in key else f"{project['name']}:{key}": value if isinstance(value, str) else json.dumps(value)
        for key, value in values.items()
        if value is not None
    }
    monitor = _Monitor(outputs, calls or {})
    contextvars.copy_context().run(_run_mocked, program, project["name"], config, monitor)
    monitor.stack.resources.sort(key=lambda resource: resource.urn)
    return monitor.stack


def _read_project(folder: Path) -> dict[str, Any]:
    file = min(folder / "Pulumi.yaml", folder / "Pulumi.yml", key=lambda file: not file.exists())
    with file.open("rb") as stream:
        project = yaml.load(stream, _ProjectLoader)
    if not isinstance(project, dict) or not project.get("name"):
        raise ValueError(f"{file} has no `name`; give the project one")
    return project


def _run_entry(folder: Path, entry: Path) -> None:
    """Runs a program as the engine would, then forgets its modules so that the next run declares everything again."""
    directory, path, modules = os.getcwd(), list(sys.path), set(sys.modules)
    os.chdir(folder)
    sys.path.insert(0, str(entry if entry.is_dir() else entry.parent))
    try:
        runpy.run_path(str(entry), run_name="__main__")
    finally:
        os.chdir(directory)
        sys.path[:] = path
        for name in set(sys.modules) - modules:
            file = Path(object.__getattribute__(sys.modules[name], "__dict__").get("__file__") or "")
            if folder in file.parents and not {"site-packages", ".pulumi-coder"} & set(file.parts):
                del sys.modules[name]


class _ContextExecutor(ThreadPoolExecutor):
    """Older SDKs call the monitor outside the run's context, where its config and settings are."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(contextvars.copy_context().run, function, *args, **kwargs)


def _run_mocked(program: Callable[[], Any], project: str, config: dict[str, str], monitor: _Monitor) -> None:
    async def main() -> None:
        asyncio.get_running_loop().set_default_executor(_ContextExecutor())
        _parameter.DECLARED.clear()
        pulumi.runtime.set_all_config(config, [])
        stack = get_workspace().id
        settings.reset_options(project=project, stack=stack)
        # With no root, `set_mocks` would make one of its own, whose outputs are closed before the program runs.
        settings.ROOT.set(object())  # type: ignore[arg-type]
        pulumi.runtime.set_mocks(monitor, project, stack, preview=False, monitor=monitor)
        settings.ROOT.set(None)
        await pulumi.runtime.run_in_stack(program)

    asyncio.run(main())


def _plain(value: Any) -> Any:
    value = rpc.unwrap_rpc_secret(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _secret(value: Any) -> Any:
    return {rpc._special_sig_key: rpc._special_secret_sig, "value": value}


def _computed(resource: Resource) -> dict[str, Any]:
    """What our own providers would add to a resource's inputs."""
    state = {}
    for key, output in _COMPUTED.get(resource.type, {}).items():
        value = (
            output["value"].replace("{name}", resource.name) if isinstance(output["value"], str) else output["value"]
        )
        state[key] = _secret(value) if output["secret"] else value
    if resource.type == "coder:index:Agent":
        state["initScript"] = f"echo agent {resource.name} of {get_workspace().access_url}"
    if resource.type == "coder:index:Parameter":
        value = _parameter.Declaration(resource.name, resource.inputs).read(str, "text", "")
        state["value"] = _secret(value) if resource.inputs.get("secret") else value
        state["optional"] = "default" in resource.inputs
    return state


class _Monitor(mocks.MockMonitor, pulumi.runtime.Mocks):
    """Pulumi's mocks see no resource options, so this also stands in for the monitor that calls them."""

    def __init__(
        self,
        outputs: Callable[[Resource], Mapping[str, object] | None] | None,
        calls: Mapping[str, Mapping[str, object]],
    ) -> None:
        super().__init__(self)
        self.stack = Stack()
        self._outputs = outputs
        self._calls = calls
        # The monitor is called on several threads at once, each in a context of its own.
        self._current: contextvars.ContextVar[Resource] = contextvars.ContextVar("current")

    def RegisterResource(self, request: Any) -> Any:  # noqa: N802
        if request.type != "pulumi:pulumi:Stack":
            resource = Resource(
                type=request.type,
                name=request.name,
                urn=self.make_urn(request.parent, request.type, request.name),
                parent=request.parent,
                inputs={},
                secret_inputs=[],
                dependencies=sorted(request.dependencies),
                protect=request.protect,
                delete_before_replace=request.deleteBeforeReplace,
                ignore_changes=list(request.ignoreChanges),
            )
            self._current.set(resource)
        return super().RegisterResource(request)  # type: ignore[no-untyped-call]

    def ReadResource(self, request: Any) -> Any:  # noqa: N802
        urn = self.make_urn(request.parent, request.type, request.name)
        self._current.set(Resource(request.type, request.name, urn, request.parent, {}, [], [], False, False, []))
        return super().ReadResource(request)  # type: ignore[no-untyped-call]

    def RegisterResourceOutputs(self, request: Any) -> Any:  # noqa: N802
        if request.urn.split("::")[2] == "pulumi:pulumi:Stack":
            self.stack.outputs = _plain(rpc.deserialize_properties(request.outputs))
        return super().RegisterResourceOutputs(request)  # type: ignore[no-untyped-call]

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> tuple[str | None, dict[str, Any]]:
        resource = self._current.get()
        resource.id = args.resource_id or (f"{args.name}-id" if args.custom else "")
        resource.inputs = _plain(args.inputs)
        resource.secret_inputs = sorted(key for key, value in args.inputs.items() if rpc.is_rpc_secret(value))
        given = self._outputs(resource) if self._outputs else None
        state = {**_computed(resource), **args.inputs, **(given or {})}
        resource.outputs = _plain(state)
        self.stack.resources.append(resource)
        return resource.id, state

    def call(self, args: pulumi.runtime.MockCallArgs) -> Any:
        if args.token not in self._calls:
            raise AssertionError(f"the program called {args.token}; give its result in `calls`")
        return dict(self._calls[args.token])
