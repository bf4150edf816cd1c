"""Registers the generated classes of both packages from their tables.

Pulumi's own translation of names reflects on type hints, which is slow. So it is given wire names only.
"""

from __future__ import annotations

import re
from collections.abc import Awaitable, Mapping
from functools import partial
from typing import Any, ClassVar

import pulumi

Fields = dict[str, tuple[str, str]]
"""By Python name, the wire name and the shape.

A shape is empty for a value that needs no conversion, `int`, an object's name, or `[` or `{` before the shape of a
list's or map's elements. The keys of a map are the user's own, and are never converted.
"""


class Package:
    """What the resources of one provider share."""

    def __init__(self, download_url: str | None, objects: dict[str, Fields]) -> None:
        self.download_url = download_url
        self.objects = objects

    def encode(self, shape: str, place: str, value: Any) -> Any:
        """Gives objects their wire names. A value of the wrong type is left for the provider to report."""
        if shape.lstrip("[{") in ("", "int"):
            return value
        if isinstance(value, (pulumi.Output, Awaitable)):
            return pulumi.Output.from_input(value).apply(partial(self.encode, shape, place))
        if shape[0] == "[":
            if not isinstance(value, (list, tuple)):
                return value
            return [self.encode(shape[1:], f"{place}[{index}]", item) for index, item in enumerate(value)]
        if not isinstance(value, Mapping):
            return value
        if shape[0] == "{":
            return {key: self.encode(shape[1:], f"{place}[{key!r}]", item) for key, item in value.items()}
        fields = self.objects[shape]
        encoded = {}
        for key, item in value.items():
            if key not in fields:
                raise TypeError(f"{place} has no field {key!r}; its fields are {', '.join(fields)}")
            if item is not None:
                wire, inner = fields[key]
                encoded[wire] = self.encode(inner, f"{place}.{key}", item)
        return encoded

    def decode(self, shape: str, value: Any) -> Any:
        """Gives objects their Python names, and makes integers of the wire's floats."""
        if shape == "int":
            return int(value) if isinstance(value, float) else value
        if shape.startswith("[") and isinstance(value, list):
            return [self.decode(shape[1:], item) for item in value]
        if shape.startswith("{") and isinstance(value, dict):
            return {key: self.decode(shape[1:], item) for key, item in value.items()}
        if shape in self.objects and isinstance(value, dict):
            fields = self.objects[shape].items()
            return {name: self.decode(inner, value[wire]) for name, (wire, inner) in fields if wire in value}
        return value

    def wire_path(self, fields: Fields, path: str) -> str:
        """Converts a property path of a resource option, such as `display_apps.web_terminal`."""
        parts = re.findall(r'\["(?:[^"\\]|\\.)*"\]|\[[^\]]*\]|\.?[^.[]+', path)
        shape = ""
        for index, part in enumerate(parts):
            name = part.removeprefix(".")
            if shape.startswith(("[", "{")):
                shape = shape[1:]
            elif name in fields:
                wire, shape = fields[name]
                parts[index] = part.removesuffix(name) + wire
            else:
                shape = next((inner for wire, inner in fields.values() if wire == name), "")
            fields = self.objects.get(shape, {})
        return "".join(parts)


class Table:
    """One resource type. `secrets` holds wire names."""

    def __init__(self, package: Package, token: str, inputs: Fields, outputs: Fields, secrets: list[str]) -> None:
        self.package = package
        self.token = token
        self.inputs = inputs
        self.outputs = outputs
        self.secrets = secrets

    def options(self, given: pulumi.ResourceOptions | None, remote: bool) -> pulumi.ResourceOptions:
        """The user's options, in wire names, with the package's own."""
        # No version is sent: the default provider then keeps its name, whichever release of it is installed.
        own = pulumi.ResourceOptions(
            plugin_download_url=self.package.download_url,
            additional_secret_outputs=None if remote else list(self.secrets),
        )
        options = pulumi.ResourceOptions.merge(own, given)
        for option in ("ignore_changes", "replace_on_changes", "additional_secret_outputs", "hide_diffs"):
            if paths := getattr(options, option, None):
                fields = {**self.outputs, **self.inputs}
                setattr(options, option, [self.package.wire_path(fields, path) for path in paths])
        return options


class Resource:
    """The first base of every generated class. The second is one of Pulumi's."""

    _table: ClassVar[Table]

    def _register(self, name: str, opts: pulumi.ResourceOptions | None, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Registers the resource with its constructor's arguments, and gives its inputs by wire name."""
        table = self._table
        properties: dict[str, Any] = {wire: None for wire, _ in table.outputs.values()}
        for key, (wire, shape) in table.inputs.items():
            if arguments[key] is not None:
                value = table.package.encode(shape, f'{type(self).__name__} "{name}": {key}', arguments[key])
                properties[wire] = pulumi.Output.secret(value) if wire in table.secrets else value

        options = table.options(opts, remote=isinstance(self, pulumi.ComponentResource))
        if isinstance(self, pulumi.ProviderResource):
            pulumi.ProviderResource.__init__(self, table.token.rpartition(":")[2], name, properties, options)
        elif isinstance(self, pulumi.ComponentResource):
            pulumi.ComponentResource.__init__(self, table.token, name, properties, options, remote=True)
        elif isinstance(self, pulumi.CustomResource):
            pulumi.CustomResource.__init__(self, table.token, name, properties, options)

        attributes = vars(self)
        for key, (wire, shape) in table.outputs.items():
            output = attributes.pop(wire)
            attributes[key] = output.apply(partial(table.package.decode, shape)) if shape else output
        return properties
