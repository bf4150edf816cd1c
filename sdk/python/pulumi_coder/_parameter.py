"""A parameter's plain value, worked out from config and from its declaration as the provider works it out."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, TypeVar

import pulumi

from . import _context, _generated

T = TypeVar("T")

DECLARED: dict[str, Declaration] = {}
"""The program's parameters so far, by name, for the conditions that refer to them."""

_EMPTY = {"number": "0", "bool": "false", "list(string)": "[]"}


def _as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _parse_float(text: str) -> float:
    if not re.fullmatch(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?", text) or math.isinf(float(text)):
        raise ValueError
    return float(text)


def _parse_int(text: str) -> int:
    if re.fullmatch(r"[+-]?[0-9]+", text):
        return int(text)
    if not _parse_float(text).is_integer():
        raise ValueError
    return int(float(text))


def _parse_bool(text: str) -> bool:
    if text not in ("1", "t", "T", "true", "True", "TRUE", "0", "f", "F", "false", "False", "FALSE"):
        raise ValueError
    return text[0] in "1tT"


def _parse_list(text: str) -> list[str]:
    try:
        items = [] if text == "null" else json.loads(text)
    except RecursionError:
        raise ValueError from None
    if not isinstance(items, list) or not all(item is None or isinstance(item, str) for item in items):
        raise ValueError
    return [item or "" for item in items]


class Declaration:
    """A parameter's inputs, by wire name."""

    def __init__(self, logical_name: str, inputs: Mapping[str, Any]) -> None:
        self.logical_name = logical_name
        self.inputs = inputs

    def plain(self, *path: str | int) -> Any:
        """The input at `path`, or None."""
        value: Any = self.inputs
        for step in path:
            if value is not None:
                value = value[step] if isinstance(step, int) else value.get(step)
            if isinstance(value, (pulumi.Output, Awaitable)):
                raise pulumi.RunError(
                    f'parameter "{self.logical_name}": its {path[0]} is an Output, so its value is not known yet; '
                    "give a plain value there, or use the Output `value`"
                )
        return value

    def plain_text(self, *path: str | int) -> str | None:
        value = self.plain(*path)
        if isinstance(value, (list, tuple)):
            value = [self.plain(*path, index) for index in range(len(value))]
        return None if value is None else _as_text(value)

    @property
    def name(self) -> str:
        return self.plain_text("name") or self.logical_name

    def holds(self, path: tuple[str | int, ...], asking: tuple[str, ...]) -> bool:
        """Whether the condition at `path` is met. `asking` names the parameters whose values wait for the answer."""
        group, other = self.plain(*path, "group"), self.plain(*path, "parameter")
        if group is not None and group not in (_context.config_object("owner").get("groups") or []):
            return False
        if other is None:
            return True
        if other not in DECLARED or other in asking:
            raise pulumi.RunError(f'parameter "{self.name}": its condition needs "{other}"; declare that one first')
        value = DECLARED[other].read(str, "text", "", asking)
        equals, choices = self.plain_text(*path, "equals"), self.plain(*path, "oneOf")
        if choices is not None and all(value != self.plain_text(*path, "oneOf", at) for at in range(len(choices))):
            return False
        return equals in (None, value)

    def placeholder(self) -> str:
        if self.plain("options") and self.plain("formType") != "multi-select":
            return self.plain_text("options", 0, "value") or ""
        return self.plain_text("validation", "min") or _EMPTY.get(self.plain("type"), "")

    def candidates(self, given: Any) -> Iterator[str | None]:
        """One at a time, because a default that is an Output is an error only if it is needed."""
        yield None if given is None else _as_text(given)
        yield self.plain_text("default")

    def read(self, parse: Callable[[str], T], kind: str, empty: T, asking: tuple[str, ...] = ()) -> T:
        """The first of the given value, the default and the placeholder that this build may use."""
        # Stop and delete must never fail over a stored value.
        forgiving = _context.transition() != "start"
        shown = self.holds(("when",), (*asking, self.name))
        given = _context.config_object("parameters").get(self.name) if shown else None
        for text in self.candidates(given):
            if text is None:
                continue
            try:
                return parse(text)
            except ValueError:
                if not forgiving:
                    value = "its value" if self.inputs.get("secret") else json.dumps(text, ensure_ascii=False)
                    raise pulumi.RunError(f'parameter "{self.name}": {value} is not {kind}') from None
        if shown and not forgiving and not _context.importing():
            raise pulumi.RunError(f'parameter "{self.name}" needs a value: give one, or declare a default')
        try:
            return parse(self.placeholder())
        except ValueError:
            return empty


class Parameter(_generated.Parameter):
    """A value that users choose when they create or update a workspace.

    `value` is an Output. The getters give the plain value at once: the user's, else the default. At import, stop and
    delete, or when hidden, a parameter with neither gives a placeholder: its first option, its minimum, or else `""`,
    `0`, `False` or `[]`.
    """

    def _register(self, name: str, opts: pulumi.ResourceOptions | None, arguments: Mapping[str, Any]) -> dict[str, Any]:
        inputs = super()._register(name, opts, arguments)
        self._declaration = Declaration(name, inputs)
        if isinstance(inputs.get("name") or "", str):
            DECLARED[self._declaration.name] = self._declaration
        return inputs

    def get_string(self) -> str:
        """The value as text, whatever the type."""
        return self._declaration.read(str, "text", "")

    def get_int(self) -> int:
        """The value as a whole number."""
        return self._declaration.read(_parse_int, "a whole number", 0)

    def get_float(self) -> float:
        """The value as a number."""
        return self._declaration.read(_parse_float, "a number", 0.0)

    def get_bool(self) -> bool:
        """The value as a boolean."""
        return self._declaration.read(_parse_bool, "true or false", False)

    def get_list(self) -> list[str]:
        """The value of a `list(string)` parameter."""
        return self._declaration.read(_parse_list, "a JSON list of strings", [])
