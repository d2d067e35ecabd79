"""The third-party notices: the licence files of every library in one target's binary and Python module."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

PREFACE = """Ettu is under the GNU General Public License, version 3 or later: see LICENSE.

Its binary and its Python module hold the libraries below, and Rust's standard library, which is copyright The Rust
Project Contributors and under the MIT licence.
"""
LICENCE_FILES = ("licence", "license", "copying", "copyright", "notice", "unlicense")


def cargo(root: Path, *words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--locked"], cwd=root, encoding="utf-8")


def notices(root: Path, target: str) -> str:
    linked = ["--package", "ettu", "--package", "ettu-python", "--target", target, "--edges", "normal,no-proc-macro"]
    tree = cargo(root, "tree", *linked, "--prefix", "none")
    titles = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo(root, "metadata", "--format-version", "1", "--filter-platform", target))["packages"]

    listing = []
    users_by_text: defaultdict[str, list[str]] = defaultdict(list)
    for package in packages:
        title = f"{package['name']} v{package['version']}"
        if package["source"] is None or title not in titles:
            continue
        listing.append("; ".join(filter(None, [title, package["license"], *package["authors"], package["repository"]])))
        for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if file.is_file() and file.name.lower().startswith(LICENCE_FILES):
                users_by_text[file.read_text(encoding="utf-8").strip()].append(title)

    texts = [f"{'=' * 80}\nFor {', '.join(users)}:\n\n{text}\n" for text, users in users_by_text.items()]
    return "\n".join([PREFACE, *listing, "", *texts])
