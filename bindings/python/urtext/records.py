"""What a game says of its files. The fields are those of the command's --json."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import overload

from .errors import ContentWarning


class File(str):
    """A file's name, which also knows its size and where it lies."""

    size: int
    source: str
    """The folder or archive that supplies it."""

    @property
    def name(self) -> str:
        """As a plain string."""
        return str(self)


@dataclass(frozen=True)
class Origin:
    """One copy of a file or of a definition."""

    kind: str
    """Either "file", or the type of a definition, such as "material"."""
    name: str
    size: int
    source: str
    hidden: bool
    line: int | None = None
    reason: str = ""
    """Why it is hidden."""


@dataclass(frozen=True)
class Need:
    """Something that a level needs."""

    kind: str
    name: str
    needed_by: str
    source: str | None
    """None if the game lacks it."""
    followed: bool
    """False if it may need other files, which are not known."""


@dataclass(frozen=True)
class Pack:
    """A level with its files, as a zip archive."""

    content: bytes = field(repr=False)
    needs: tuple[Need, ...]
    """Those that are in it, and those that the game lacks."""
    warnings: tuple[ContentWarning, ...]


@dataclass(frozen=True)
class Finding:
    """Something that is broken, missing or hidden."""

    severity: str
    """One of "error", "warning" and "note"."""
    kind: str
    code: str
    """It never changes, unlike the message."""
    name: str
    file: str
    message: str
    advice: str
    line: int | None = None
    offset: int | None = None
    hidden_in: str = ""
    hidden_by: str = ""


@dataclass(frozen=True)
class Findings(Sequence[Finding]):
    """The findings of a check, the gravest first."""

    findings: tuple[Finding, ...]
    files: int
    """How many were read."""
    levels: int
    dialect: str

    def __len__(self) -> int:
        return len(self.findings)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | Sequence[Finding]:
        return self.findings[index]


@dataclass(frozen=True)
class Export:
    """A target's converted files."""

    files: Mapping[str, memoryview]
    """By what follows the target's stem: ".glb", or ".2.png" for one of many."""
    failures: tuple[ContentWarning, ...]
    """The parts that could not be converted, where others could."""
    warnings: tuple[ContentWarning, ...]
