"""Where pip put the engine."""

import importlib.metadata
import os


def binary() -> str:
    """The full path of the `ettu` command that came with this package. It need not be on the PATH."""
    for file in importlib.metadata.files("ettu") or []:
        if file.name in ("ettu", "ettu.exe"):
            return os.path.realpath(file.locate(), strict=True)
    raise FileNotFoundError("the ettu package was installed without its command")
