"""Runs one Python template for the runner.

The SDK and the provider libraries load first. Then one JSON line on standard input says what to run. The engine deletes
whatever a successful program did not register, so `finishedFile` is written only when the program ran to its end.
"""

from __future__ import annotations

import asyncio
import atexit
import contextlib
import gc
import importlib
import importlib.util
import json
import logging
import os
import runpy
import select
import sys
import traceback
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import Any, NoReturn

# One for each resource that the engine works on at once.
THREADS = 32


class UnfinishedError(Exception):
    """The program ended with work left to do."""


def defer_import(name: str, origin: str) -> None:
    """Makes a package load on first use."""
    spec = importlib.util.spec_from_file_location(name, origin)
    if spec and spec.loader and os.path.exists(origin):
        spec.loader = importlib.util.LazyLoader(spec.loader)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])


def load_libraries(names: list[str]) -> Any:
    """Imports Pulumi's SDK, less the parts that templates seldom use, and then `names`."""
    spec = importlib.util.find_spec("pulumi")
    if spec and spec.origin:
        for part in ("automation", "dynamic", "provider"):
            defer_import(f"pulumi.{part}", os.path.join(os.path.dirname(spec.origin), part, "__init__.py"))
    pulumi = importlib.import_module("pulumi")
    for part in ("automation", "dynamic", "provider"):
        if f"pulumi.{part}" in sys.modules:
            vars(pulumi).setdefault(part, sys.modules[f"pulumi.{part}"])
    # Every resource would carry a stack trace into the state, full of paths that change with each build.
    if hasattr(pulumi.runtime.resource, "_get_stack_trace"):
        pulumi.runtime.resource._get_stack_trace = pulumi.runtime.resource.source_pb2.StackTrace
    for name in names:
        # The program's own import reports the fault, where the author can see it.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    return pulumi


def provider_libraries() -> list[str]:
    """The loaded modules of generated provider SDKs, which hold none of the template's code."""
    files = {name: object.__getattribute__(module, "__dict__").get("__file__") for name, module in sys.modules.items()}
    roots = {
        name
        for name, file in files.items()
        if file and name.startswith("pulumi_") and not file.startswith(os.getcwd())
        if os.path.exists(os.path.join(os.path.dirname(file), "pulumi-plugin.json"))
    }
    return [
        name
        for name, module in sys.modules.items()
        if name.split(".")[0] in roots and type(module) is type(sys) and ".config" not in name
    ]


class Watch:
    """Notices work that the template started and nobody waited for."""

    def __init__(self, loop: asyncio.AbstractEventLoop, folder: str) -> None:
        self.loop = loop
        self.folder = folder
        self.tasks: list[tuple[asyncio.Task[Any], str]] = []
        self.dropped: list[str] = []
        self.show_warning = warnings.showwarning
        loop.set_task_factory(self.make_task)
        warnings.showwarning = self.on_warning

    def make_task(self, loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> asyncio.Task[Any]:
        task = asyncio.Task(coroutine, loop=loop, **options)
        code = getattr(coroutine, "cr_code", None)
        if code and code.co_filename.startswith(self.folder):
            self.tasks.append((task, code.co_name))
        return task

    def on_warning(self, message: Any, category: Any, filename: str, *rest: Any, **named: Any) -> None:
        if filename.startswith(self.folder) and "was never awaited" in str(message):
            self.dropped.append(str(message))
        self.show_warning(message, category, filename, *rest, **named)

    def faults(self) -> Iterator[BaseException]:
        for task, name in self.tasks:
            if not task.done():
                yield UnfinishedError(f"the task `{name}` was still running")
            # The flag is cleared when somebody takes the task's exception.
            elif getattr(task, "_log_traceback", False) and (error := task.exception()):
                yield error
        for message in self.dropped:
            yield UnfinishedError(message)
        if any(not timer.cancelled() for timer in getattr(self.loop, "_scheduled", [])):
            yield UnfinishedError("a timer was still waiting")


def report(error: BaseException, folder: str) -> None:
    """Prints the program's own traceback, without the launcher's frames above it."""
    if isinstance(error, SystemExit):
        print(f"The program called exit({error.code!r}) before its end.", file=sys.stderr)
    elif isinstance(error, UnfinishedError):
        print(f"The program ended with work left: {error}. Hand it to an Output, which waits.", file=sys.stderr)
    elif type(error).__name__ == "RunError":
        print(error, file=sys.stderr)
    else:
        frames = error.__traceback__
        while frames and not frames.tb_frame.f_code.co_filename.startswith(folder):
            frames = frames.tb_next
        lines = traceback.format_exception(type(error), error, frames)
        print("".join(lines).replace(folder + os.sep, ""), end="", file=sys.stderr)


def leave(status: int) -> NoReturn:
    """Exits without tearing the interpreter down, which would take longer than most programs run."""
    if status == 0:
        atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def practise(pulumi: Any, address: str, loop: asyncio.AbstractEventLoop) -> None:
    """Registers made-up resources with a monitor that leads nowhere, so that the SDK is warm when the build comes."""

    def program() -> None:
        inputs = {"text": "a", "list": [1, True], "map": {"key": pulumi.Output.secret("b")}, "output": None}
        first = pulumi.CustomResource("practice:index:Thing", "first", inputs)
        for name in "abcdefgh":
            pulumi.CustomResource("practice:index:Thing", name, {**inputs, "text": first.id})

    debug, pulumi.log.debug = pulumi.log.debug, lambda *_, **__: None
    pulumi.runtime.configure(pulumi.runtime.Settings("practice", "practice", monitor=address, dry_run=False))
    # The task has its own copy of the context, where the SDK keeps its root resource.
    loop.run_until_complete(pulumi.runtime.run_in_stack(program))
    pulumi.log.debug = debug


def answer_features(monitor: Any, features: dict[str, bool]) -> None:
    """Saves the calls in which the SDK asks what the engine supports, where the runner has asked already."""
    ask = monitor.SupportsFeature

    def answer(request: Any) -> Any:
        return SimpleNamespace(hasSupport=features[request.id]) if request.id in features else ask(request)

    monitor.SupportsFeature = answer


async def wait_for_many(tasks: Any, *, return_when: str = asyncio.ALL_COMPLETED, **options: Any) -> Any:
    """`asyncio.wait` for the SDK, which waits on all outputs anew whenever one is done: a square of their number."""
    if return_when == asyncio.FIRST_COMPLETED and not options:
        done, rest = await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION, timeout=0.1 + len(tasks) / 10_000)
        if done:
            return done, rest
    return await asyncio.wait(tasks, return_when=return_when, **options)


def run(pulumi: Any, job: dict[str, Any], entry: str, loop: asyncio.AbstractEventLoop) -> None:
    """Runs the program and writes the mark."""
    watch = Watch(loop, job["directory"])

    def finish() -> None:
        for fault in watch.faults():
            raise fault
        with open(job["finishedFile"], "w") as mark:
            json.dump(provider_libraries() if job["dryRun"] else [], mark)

    # Newer SDKs tell the engine that they are done, and stay to serve the hooks of its deletes.
    if wait_for_shutdown := getattr(pulumi.runtime.stack, "_wait_for_shutdown", None):

        async def finish_and_wait() -> None:
            finish()
            await wait_for_shutdown()

        pulumi.runtime.stack._wait_for_shutdown = finish_and_wait

    def program() -> None:
        runpy.run_path(entry, run_name="__main__")

    if not job["debug"]:
        # Each of these would be a blocking call to the engine, several times for every resource.
        pulumi.log.debug = lambda *_, **__: None
    pulumi.runtime.set_all_config(job["config"], job["secretKeys"])
    pulumi.runtime.configure(
        pulumi.runtime.Settings(
            monitor=job["monitor"],
            engine=job["engine"],
            organization=job["organization"],
            project=job["project"],
            stack=job["stack"],
            parallel=job["parallel"],
            dry_run=job["dryRun"],
        )
    )
    answer_features(pulumi.runtime.settings.get_monitor(), job["features"])
    pulumi.runtime.stack.asyncio = SimpleNamespace(**{**vars(asyncio), "wait": wait_for_many})
    loop.run_until_complete(pulumi.runtime.run_in_stack(program))
    if not wait_for_shutdown:
        finish()


def main() -> None:
    sdk, entry, *libraries = sys.argv[1:]
    sys.path[0] = sdk
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    logging.getLogger("asyncio").setLevel(logging.CRITICAL)
    loop.set_default_executor(ThreadPoolExecutor(max_workers=THREADS))
    gc.disable()
    pulumi = load_libraries(libraries)
    address = os.environ.pop("PULUMI_CODER_PRACTICE", "")
    if address and not select.select([sys.stdin], [], [], 0)[0]:
        practise(pulumi, address, loop)
    gc.freeze()
    # Each resource is thousands of objects that live to the end, so frequent collections would find nothing.
    gc.set_threshold(50_000)
    gc.enable()

    line = sys.stdin.readline()
    if not line:
        leave(1)
    job = json.loads(line)
    entry = os.path.normpath(os.path.join(job["directory"], entry))
    sys.path.insert(0, entry if os.path.isdir(entry) else os.path.dirname(entry))
    sys.argv = [entry]
    sys.dont_write_bytecode = True
    try:
        run(pulumi, job, entry, loop)
    except BaseException as error:
        report(error, job["directory"])
        leave(1)
    leave(0)


if __name__ == "__main__":
    main()
