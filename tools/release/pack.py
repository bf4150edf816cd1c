"""Packs a release from a folder of binaries that run on this machine. The same inputs give the same bytes."""

import argparse
import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Union

import notices
import version
from version import CHECKOUT

PLUGINS = ["pulumi-resource-coder", "pulumi-resource-compute", "pulumi-language-rust"]
BINARIES = ["pulumi-coder", "pulumi-state-server", *PLUGINS]
CRATES = ["pulumi-sdk", "pulumi-coder-sdk", "pulumi-compute-sdk"]
CHECKSUMS = "SHA256SUMS"
# The start of 1980, the earliest time that a wheel can hold.
EPOCH = 315532800
LITTER = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "node_modules", "target")


def run(*command: Union[str, Path], folder: Path = CHECKOUT) -> str:
    """A command's standard output. Its failure ends the script."""
    environment = {**os.environ, "SOURCE_DATE_EPOCH": str(EPOCH)}
    try:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    except OSError as error:
        sys.exit(f"error: cannot run {command[0]}: {error.strerror}")
    if done.returncode:
        sys.exit(f"error: `{' '.join(map(str, command))}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def platform(triple: str) -> str:
    """Pulumi's name for one of Rust's targets, such as `linux-amd64`."""
    system = next((name for name in ("linux", "darwin") if name in triple), None)
    processor = {"x86_64": "amd64", "aarch64": "arm64"}.get(triple.split("-")[0])
    if not system or not processor:
        sys.exit(f"error: releases are for Linux and macOS on amd64 and arm64, and this is {triple}")
    return f"{system}-{processor}"


def write_archive(path: Path, members: dict[str, Path], level: int) -> None:
    """Written here because GNU's and macOS's `tar` share no way to fix order, times and owners."""
    zipped = gzip.GzipFile(path, "wb", compresslevel=level, mtime=0)
    with zipped, tarfile.open(fileobj=zipped, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, file in sorted(members.items()):
            entry, status = tarfile.TarInfo(name), file.stat()
            entry.size, entry.mtime, entry.mode = status.st_size, EPOCH, 0o755 if status.st_mode & 0o100 else 0o644
            with file.open("rb") as content:
                archive.addfile(entry, content)


def pack_binaries(binaries: Path, number: str, level: int, work: Path, out: Path) -> None:
    triple = run("rustc", "--print", "host-tuple").strip()
    suffix = f"v{number}-{platform(triple)}"
    third_party = work / "THIRD-PARTY-LICENSES"
    metadata = run("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", triple)
    third_party.write_bytes(notices.render(metadata).encode())
    licences = {file.name: file for file in (CHECKOUT / "LICENSE", third_party)}

    # `pulumi plugin install --server` asks for this name, and the executable must be at the root.
    for plugin in PLUGINS:
        write_archive(out / f"{plugin}-{suffix}.tar.gz", {plugin: binaries / plugin, **licences}, level)

    texts = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/**/*"), *CHECKOUT.glob("deploy/**/*")]
    members = {str(file.relative_to(CHECKOUT)): file for file in texts if file.is_file() and file.name[0] != "."}
    members |= licences | {f"bin/{name}": binaries / name for name in BINARIES}
    top = f"pulumi-coder-{suffix}"
    write_archive(out / f"{top}.tar.gz", {f"{top}/{name}": file for name, file in members.items()}, level)


def pack_sdks(work: Path, out: Path) -> None:
    """Packs copies, because the tools write beside the sources and the binaries embed whatever is in `sdk/`."""

    def stage(folder: str) -> Path:
        shutil.copytree(CHECKOUT / "sdk" / folder, work / folder, ignore=LITTER, copy_function=shutil.copyfile)
        shutil.copyfile(CHECKOUT / "LICENSE", work / folder / "LICENSE")
        return work / folder

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "--wheel-dir", out, stage("python"))
    run("npm", "pack", "--pack-destination", out, stage("nodejs/coder"), stage("nodejs/compute"), folder=work)

    for crate in CRATES:
        stage(f"rust/{crate}")
    (work / "rust/Cargo.toml").write_text(f'[workspace]\nresolver = "3"\nmembers = {CRATES}\n')
    # With neither a trial build nor a lock file, Cargo asks no registry for our names.
    flags = ["--workspace", "--offline", "--no-verify", "--exclude-lockfile", "--allow-dirty", "--target-dir=target"]
    run("cargo", "package", *flags, folder=work / "rust")
    for file in work.glob("rust/target/package/*.crate"):
        shutil.move(file, out)


def replace_release(fresh: Path, folder: Path) -> None:
    """Removes the files of the last release and no others, since `make static` uses the folder too."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = (folder / CHECKSUMS).read_text().split() if (folder / CHECKSUMS).exists() else []
    for file in list(folder.iterdir()):
        if file.name in earlier:
            file.unlink()
    for file in sorted(fresh.iterdir()):
        print(shutil.move(file, folder / file.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path, help="such as target/release")
    parser.add_argument("--out", type=Path, default=CHECKOUT / "dist", help="the folder to fill (default: dist)")
    parser.add_argument("--level", type=int, choices=range(10), default=9, help="gzip's level (default: 9)")
    arguments = parser.parse_args()

    number, binaries = version.current(), arguments.binaries.resolve()
    for name in BINARIES:
        said = run(binaries / name, "--version").strip()
        if said.split()[-1:] != [number]:
            sys.exit(f"error: {binaries / name} says {said!r}, but the version is {number}; build it again")

    os.umask(0o022)
    with tempfile.TemporaryDirectory() as temporary:
        work, out = Path(temporary), Path(temporary, "out")
        out.mkdir()
        pack_sdks(work, out)
        pack_binaries(binaries, number, arguments.level, work, out)
        sums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(out.iterdir())]
        (out / CHECKSUMS).write_text("".join(sums))
        replace_release(out, arguments.out)


if __name__ == "__main__":
    main()
