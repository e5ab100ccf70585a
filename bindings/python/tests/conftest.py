"""The tests import the installed package, and find its `urtext` command on the PATH."""

import os
import subprocess
from pathlib import Path

import pytest
from support import CHECKOUT

import urtext

MATHS = """
vmMain: ENTER 8; CONST 0; LEAVE 8
spin:   ENTER 8
again:  CONST 0; CONST 0; EQ again; CONST 0; LEAVE 8
divide: ENTER 8; LOCAL 16; LOAD4; LOCAL 20; LOAD4; DIVI; LEAVE 8
halve:  ENTER 8; LOCAL 16; LOAD4; CONST 0.5; MULF; LEAVE 8
"""


@pytest.fixture(scope="session")
def packages():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("URTEXT_PACKAGES") or cache / "urtext/debian")


@pytest.fixture(scope="session")
def baseoa(packages):
    return packages / "usr/share/games/openarena/baseoa"


@pytest.fixture(scope="session")
def openarena(baseoa):
    return urtext.Game(baseoa)


@pytest.fixture(scope="session")
def world(baseoa):
    """That of the map's first release, for which the engine's answers are recorded."""
    return urtext.Game(baseoa / "pak1-maps.pk3").collision("oa_dm1")


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("URTEXT_CORPUS") or CHECKOUT / "../shared/data")
    if not folder.is_dir():
        assert not os.environ.get("URTEXT_REQUIRE_CORPUS"), f"the corpus is required, but {folder} is missing"
        pytest.skip("there is no corpus")
    return folder


@pytest.fixture(scope="session")
def modules(tmp_path_factory):
    """A folder with maths.qvm and position.qvm, and their symbols."""
    folder = tmp_path_factory.mktemp("modules")
    for name, text in {"maths": MATHS, "position": (CHECKOUT / "tests/data/position.s").read_text()}.items():
        (folder / f"{name}.s").write_text(text)
        subprocess.run(
            ["urtext", "qvm", "asm", f"{name}.s", "-o", f"{name}.qvm", "--map", f"{name}.map"],
            cwd=folder,
            check=True,
        )
    return folder
