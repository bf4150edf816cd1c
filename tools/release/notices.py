"""The licences of the crates that are linked into the binaries, which must go wherever the binaries go."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

NAMES = ("license", "licence", "copying", "copyright", "notice")


def linked(metadata: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The outside packages that `pulumi-coder` depends on, other than for its tests and build scripts."""
    packages = {package["id"]: package for package in metadata["packages"]}
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    pending = [key for key, package in packages.items() if package["name"] == "pulumi-coder"]
    reached: set[str] = set()
    while pending:
        for need in needs[pending.pop()]:
            if need["pkg"] not in reached and any(use["kind"] is None for use in need["dep_kinds"]):
                reached.add(need["pkg"])
                pending.append(need["pkg"])
    return (packages[key] for key in sorted(reached) if packages[key]["source"])


def render(cargo_metadata: str) -> str:
    """Each distinct licence text once, below the crates that carry it."""
    carriers: dict[str, list[str]] = {}
    for package in linked(json.loads(cargo_metadata)):
        folder = Path(package["manifest_path"]).parent
        named = [path for path in folder.iterdir() if path.name.lower().startswith(NAMES)]
        files = sorted(file for path in named for file in (path.iterdir() if path.is_dir() else [path]))
        texts = [file.read_bytes() for file in files if file.is_file()]
        for text in texts or [b"These crates name their licence, and carry no text of it."]:
            crate = f"{package['name']} {package['version']} ({package['license']})"
            carriers.setdefault(text.decode(errors="replace").strip(), []).append(crate)
    return "".join("\n".join(["=" * 80, *crates, "", text, "", ""]) for text, crates in carriers.items())
