"""The one version number. Prints it, and fails if any file disagrees."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]

MANIFEST = r'^(?:version|pulumi-[\w-]+ = \{ path = "[^"]+", version) = "([^"]+)"'
# A package that has no `source` line is a path dependency.
LOCK = r'^name = "pulumi-[\w-]+"\nversion = "([^"]+)"\n(?!source)'
JSON = r'^  "version": "([^"]+)"'

# Where the version stands: the files, and a pattern whose group is the number. The first is the authority.
PLACES = [
    ("Cargo.toml", MANIFEST),
    ("Cargo.lock", LOCK),
    ("deploy/*/kubernetes.yaml", r"image: \S+:(\S+)$"),
    ("examples/**/Cargo.lock", LOCK),
    ("sdk/nodejs/*/package.json", JSON),
    ("sdk/python/pyproject.toml", MANIFEST),
    ("sdk/rust/pulumi-*/Cargo.toml", MANIFEST),
    ("sdk/schema/*.json", JSON),
    ("tests/fixtures/**/Cargo.lock", LOCK),
]


def mentions() -> Iterator[tuple[Path, str, list[re.Match[str]]]]:
    """Each file that holds the version, with its text and the places in it."""
    for files, pattern in PLACES:
        paths = sorted(CHECKOUT.glob(files))
        if not paths:
            sys.exit(f"error: no file matches {files}; correct PLACES in {__file__}")
        for path in paths:
            text = path.read_bytes().decode()
            found = list(re.finditer(pattern, text, re.MULTILINE))
            if not found:
                sys.exit(f"error: found no version in {path}; correct it, or PLACES in {__file__}")
            yield path, text, found


def current() -> str:
    """The version, once every file is seen to agree."""
    stated = [(path, match[1]) for path, _, found in mentions() for match in found]
    version = stated[0][1]
    others = sorted({f"  {path.relative_to(CHECKOUT)} has {other}" for path, other in stated if other != version})
    if others:
        sys.exit("\n".join([f"error: the version is {version}, but", *others, f"Run `make bump TO={version}`."]))
    return version


def bump(version: str) -> None:
    """Writes the version everywhere, or nowhere if a file is not as expected."""
    # Python spells a pre-release differently from Cargo and npm, so it would not be one number.
    if not re.fullmatch(r"(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}", version):
        sys.exit(f"error: {version!r} is not a version; write three numbers, as in `make bump TO=1.2.3`")
    for path, text, found in list(mentions()):
        for match in reversed(found):
            text = text[: match.start(1)] + version + text[match.end(1) :]
        path.write_bytes(text.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", metavar="X.Y.Z", help="write this version everywhere first")
    parser.add_argument("--tag", help="also fail unless this git tag names the version")
    arguments = parser.parse_args()
    if arguments.set is not None:
        bump(arguments.set)
    version = current()
    if arguments.tag not in (None, f"v{version}"):
        sys.exit(f"error: the tag is {arguments.tag}, but the version is {version}, whose tag is v{version}")
    print(version)


if __name__ == "__main__":
    main()
