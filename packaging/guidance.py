"""Profile-guided optimisation: a build that counts its branches does a little of all that Ettu does."""

import json
import os
import subprocess
from pathlib import Path

# The compiler takes what never ran for cold, and makes it small and slow. So each heavy command is here.
WORK = [
    "bench 12",
    "perft 5",
    "perft 5 --variant shatren",
    "tables tables KRvKN --variant chadarangam",
    "tables tables KRvKP --variant shatranj",
    "datagen games --games 30 --nodes 2000 --tables tables",
    "datagen parents --games 10 --nodes 2000 --variant shatranj --tables tables",
    "train games --epochs 10 --threads 1 -o network",
    "match -variant shatren -each nodes=500 -rounds 10 -pgnout games.pgn",
    "stats games.pgn",
]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def rust_flag(target: str, flag: str) -> list[str]:
    """Unlike RUSTFLAGS, this adds to the flags of `.cargo/config.toml`, and a path in it may hold spaces."""
    return ["--config", f"target.{target}.rustflags={json.dumps([flag])}"]


def guidance(target: str, folder: Path) -> list[str]:
    """Cargo's arguments for a build by a profile that is taken in `folder`. Another machine's build gets none."""
    if target != output_of("rustc", "--print", "host-tuple"):
        return []
    merge = Path(output_of("rustc", "--print", "target-libdir")).parent / "bin" / "llvm-profdata"
    counts, profile = folder / "counts", folder / "ettu.profdata"
    subprocess.run(["rustup", "component", "add", "llvm-tools"], check=True)
    build = ["cargo", "build", "--release", "--locked", "--package", "ettu", "--target", target]
    messages = output_of(*build, *rust_flag(target, "-Cprofile-generate"), "--message-format=json-render-diagnostics")
    (ettu,) = filter(None, (json.loads(line).get("executable") for line in messages.splitlines()))
    environment = os.environ | {"LLVM_PROFILE_FILE": str(counts / "%m.profraw")}
    for work in WORK:
        subprocess.run([ettu, *work.split()], cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    subprocess.run([merge, "merge", "-o", profile, counts], check=True)
    return rust_flag(target, f"-Cprofile-use={profile}")
