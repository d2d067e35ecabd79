"""Installs Ettu outside the checkout as a user would, and tries what a user tries first."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

MANUAL = Path(__file__).resolve().parent.parent / "docs"
SUFFIX, SCRIPTS = (".exe", "Scripts") if sys.platform == "win32" else ("", "bin")
PACKED = ["LICENSE", "NOTICES.txt", "README.md", "docs/first-game.md", "completions/ettu.bash", "man/man1/ettu.1"]


def install_archive(archive: Path, folder: Path) -> Path:
    shutil.unpack_archive(archive, folder)
    (root,) = folder.iterdir()
    missing = [name for name in PACKED if not (root / name).is_file()]
    assert not missing, f"{archive.name} lacks {missing}"
    return root / f"ettu{SUFFIX}"


def install_with_pip(source: str, folder: Path) -> Path:
    """Also runs the manual's Python examples, with nothing else on the PATH."""
    scripts = folder / SCRIPTS
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", source], check=True)
    ettu, alone = scripts / f"ettu{SUFFIX}", os.environ | {"PATH": str(scripts)}
    engines = ["-engine", "name=One", "-engine", "name=Two", "-each", f"cmd={ettu}", "nodes=200"]
    match = [str(ettu), "match", *engines, "-variant", "shatren", "-rounds", "2", "-pgnout", "match.pgn"]
    subprocess.run(match, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    for page in ["connecting.md", "python.md"]:
        examples = re.findall(r"```python\n(.*?)```", (MANUAL / page).read_text("utf-8"), re.DOTALL)
        assert examples, f"{page} has no example"
        for example in examples:
            subprocess.run([scripts / "python", "-c", example], env=alone, cwd=folder, check=True)
    return ettu


def install(source: str, folder: Path) -> Path:
    if source.startswith("git+") or source.endswith(".whl"):
        return install_with_pip(source, folder)
    if "://" in source:
        subprocess.run(["cargo", "install", "--locked", "--root", folder, "--git", source, "ettu"], check=True)
        return folder / "bin" / f"ettu{SUFFIX}"
    if source.endswith((".zip", ".tar.gz")):
        return install_archive(Path(source), folder)
    return Path(shutil.copy(source, folder))


def try_out(ettu: Path, folder: Path) -> None:
    def answer(variant: str, position: str) -> str:
        commands = f"setoption name UCI_Variant value {variant}\nposition {position}\ngo depth 5\n"
        return subprocess.check_output([ettu], input=commands, text=True, cwd=folder, timeout=60)

    for variant in ["shatren", "chadarangam", "shatranj", "chaturanga", "chess", "chess960"]:
        output = answer(variant, "startpos")
        assert re.search(r"bestmove [a-h][12][a-h][34]", output) and "error" not in output, output
    output = answer("shatren", "fen 8/8/8/8/8/8/8/K3k2N w Kk -")
    assert "score mate 21 " in output, output

    with subprocess.Popen([ettu, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert b"<title>Ettu" in fetch(address, timeout=60).read()
            line = json.dumps({"rules": "shatren", "moves": ["e1f3"]}).encode()
            request = urllib.request.Request(f"{address}api/position", line, {"Content-Type": "application/json"})
            assert b"/5K2/" in fetch(request, timeout=60).read()
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = "an archive, a wheel, a binary, a git URL for cargo, or git+URL for pip"
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=kinds)
    for source in parser.parse_args().sources:
        with tempfile.TemporaryDirectory() as folder:
            try_out(install(source, Path(folder)), Path(folder))
        print(f"{source} plays each game, solves an ending and serves its board")


if __name__ == "__main__":
    main()
