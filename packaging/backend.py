"""How pip builds the wheel. maturin packs a module or a binary, so it runs twice, and the binary goes in as data."""

import contextlib
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import maturin
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

ROOT = Path(__file__).resolve().parent.parent
# maturin adds a folder of this name to the wheel.
DATA = ROOT / "ettu._native.data"

Settings = Mapping[str, str | list[str]] | None

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


@contextlib.contextmanager
def command_as_data(settings: Settings) -> Iterator[None]:
    binary = ["--bindings", "bin", "--manifest-path", str(ROOT / "Cargo.toml")]
    arguments = [*binary, *maturin.get_maturin_pep517_args(settings)]
    shutil.rmtree(DATA, ignore_errors=True)
    try:
        with tempfile.TemporaryDirectory() as folder:
            wheel = Path(folder, maturin.build_wheel(folder, {"maturin.build-args": arguments}))
            with zipfile.ZipFile(wheel) as files:
                (name,) = (name for name in files.namelist() if ".data/scripts/" in name)
                command = DATA / "scripts" / Path(name).name
                command.parent.mkdir(parents=True, exist_ok=True)
                command.write_bytes(files.read(name))
                command.chmod(0o755)
        yield
    finally:
        shutil.rmtree(DATA, ignore_errors=True)


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    with command_as_data(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with command_as_data(config_settings):
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)
