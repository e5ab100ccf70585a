"""Runs the examples of docs/python.md, and examples/trace.py."""

import doctest
import re
import shutil
import subprocess
import sys

from support import CHECKOUT


def test_the_page_prints_what_it_shows(tmp_path, monkeypatch, baseoa, packages, modules):
    shutil.copytree(modules, tmp_path, dirs_exist_ok=True)
    (tmp_path / "baseoa").symlink_to(baseoa)
    (tmp_path / "qagamex86_64.so").symlink_to(packages / "usr/lib/openarena-server/baseoa/qagamex86_64.so")
    shutil.copy(CHECKOUT / "tests/data/xna/Game.dll", tmp_path)
    reader = b"Microsoft.Xna.Framework.Content.ReflectiveReader`1[[Game.Level, Game]]"
    strings = b"Microsoft.Xna.Framework.Content.StringReader"
    payload = b"\2%c%s\0\0\0\0%c%s\0\0\0\0" % (len(reader), reader, len(strings), strings)
    payload += b"\0\1\2\x09The Docks\2\0\0"
    (tmp_path / "Content/Levels").mkdir(parents=True)
    size = (len(payload) + 10).to_bytes(4, "little")
    (tmp_path / "Content/Levels/Docks.xnb").write_bytes(b"XNBw\5\0" + size + payload)
    monkeypatch.chdir(tmp_path)
    page = CHECKOUT / "docs/python.md"
    text = re.sub(r"(?m)^```.*", "", page.read_text())
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (outcome.failed, outcome.attempted > 30) == (0, True)


def test_the_example_needs_no_numpy(baseoa):
    def printed(first):
        start = (
            f"import runpy, sys; {first}; del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
        )
        command = [sys.executable, "-c", start, CHECKOUT / "examples/trace.py", baseoa, "oa_dm1"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    # The floor under this spawn point is at -144, and a player's box reaches 24 down.
    assert "lands at 280 1416 -119.875" in printed("import numpy")
    assert printed("sys.modules['numpy'] = None") == printed("import numpy")
