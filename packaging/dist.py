"""Writes one target's archive and wheel into a folder, and the checksums of all that it holds. `make dist` runs it."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import backend
from guidance import guidance
from notices import notices

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sys.executable).parent
# Beside the sources, since pyproject.toml can name no file outside them.
NOTICES = ROOT / "NOTICES.txt"


def build_wheel(target: str, out: Path) -> Path:
    NOTICES.write_text(notices(ROOT, target), encoding="utf-8")
    # Zig links against glibc 2.17, whichever this machine has.
    portable = ["--zig", "--compatibility", "manylinux2014"] if target.endswith("linux-gnu") else []
    arguments = ["--target", target, *portable, *guidance(target, out)]
    return out / backend.build_wheel(str(out), {"maturin.build-args": arguments})


def build_archive(target: str, wheel: Path, out: Path) -> Path:
    """The archive has the wheel's own binary."""
    version = wheel.name.split("-")[1]
    folder = out / f"ettu-{version}-{target}"
    for manual in ["docs", "contrib"]:
        shutil.copytree(ROOT / manual, folder / manual)
    for text in [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "LICENSE", NOTICES]:
        shutil.copy(text, folder)
    subprocess.run(["cargo", "run", "--locked", "--quiet", "--example", "shell_files", folder], check=True)

    is_windows = "windows" in target
    binary = folder / ("ettu.exe" if is_windows else "ettu")
    binary.write_bytes(zipfile.Path(wheel, f"ettu-{version}.data/scripts/{binary.name}").read_bytes())
    binary.chmod(0o755)
    return Path(shutil.make_archive(str(folder), "zip" if is_windows else "gztar", out, folder.name))


def write_checksums(folder: Path) -> None:
    files = sorted(folder.glob("ettu-*"))
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / "SHA256SUMS").write_text("".join(lines), newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="as Rust names it, such as x86_64-pc-windows-gnu")
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()

    # maturin is there, and it runs Zig through the first Python that it finds.
    os.environ["PATH"] = f"{TOOLS}{os.pathsep}{os.environ['PATH']}"
    args.folder = args.folder.resolve()
    args.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(ROOT)
    # Nothing takes its place in the folder until it is whole.
    with tempfile.TemporaryDirectory(dir=args.folder) as draft:
        try:
            wheel = build_wheel(args.target, Path(draft))
            archive = build_archive(args.target, wheel, Path(draft))
        except subprocess.CalledProcessError as error:
            parser.exit(1, f"error: {Path(error.cmd[0]).name} {error.cmd[1]} failed for {args.target}\n")
        finally:
            NOTICES.unlink(missing_ok=True)
        for file in [archive, wheel]:
            print(file.replace(args.folder / file.name))
    write_checksums(args.folder)


if __name__ == "__main__":
    main()
