"""Mounted content of any engine."""

from __future__ import annotations

import codecs
import ctypes
import dataclasses
import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from . import _native
from ._calls import Closable, Lent, Progress, Task, bits_32, choice, make
from ._results import Result, as_warnings, build
from ._text import Name, Path, Target, decode, each, pairs, path_text, sized, sized_target, text, texts
from .arrays import Array
from .collision import Collision
from .content import Arrays, Texture, load_texture
from .errors import ContentWarning, InvalidArgumentError
from .level import Level
from .modules import Module, Played, vm_options
from .records import Export, File, Finding, Findings, Need, Origin, Pack
from .scene import Scene, scene_of
from .sources import AnySource, Content, Source, open_source
from .xna import Packed, Unpacked


def _checksums(role: str, values: Iterable[int]) -> tuple[Any, int]:
    items = [bits_32(role, value) for value in values]
    return (ctypes.c_int32 * len(items))(*items), len(items)


def _integer_pointer(role: str, value: int | None) -> object:
    return None if value is None else ctypes.pointer(ctypes.c_int32(bits_32(role, value)))


def _scene_options(
    collision: bool, animations: Iterable[Target], animated: bool, jobs: int
) -> _native.SceneOptions:
    names, count = texts(sized_target(name)[0] for name in each(animations))
    return _native.SceneOptions(
        animations=names, animation_count=count, collision=bool(collision), animated=bool(animated), jobs=jobs
    )


def _baseline_text(baseline: Name | Iterable[Finding] | None) -> Name | None:
    if baseline is None or isinstance(baseline, (str, bytes)):
        return baseline
    # As the command writes them, with Latin-1 for a byte that is not UTF-8.
    latin_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}
    return "\n".join(
        json.dumps(dataclasses.asdict(finding), ensure_ascii=False) for finding in baseline
    ).translate(latin_1)


class Game(Closable):
    """Files of any engine, searched by that engine's rules.

    A target is a name in the game, a level's bare name such as "oa_dm1", or a Quake 3 player such as
    "sarge/default", or an id Tech 4 entityDef or model declaration. In a game that is mounted only from
    paths, a target is a file on disk if it is an os.PathLike, is absolute, or starts with "./" or "../", or
    if nothing is mounted. `jobs` is a number of threads, 0 for one for each processor, and never changes a
    result.
    """

    def __init__(
        self,
        *sources: AnySource,
        engine: str | None = None,
        dialect: str | None = None,
        pure: Iterable[int] = (),
        addons: Iterable[int] | Literal["all"] = (),
        entity_filter: str | None = None,
        schemas: Name | Iterable[Name] = (),
        module: Path | None = None,
    ) -> None:
        """Mount folders, archives, mappings from names to content, and Sources. A later one wins.

        `engine` and `dialect` are by default told from what is mounted. `pure` are the checksums of a pure
        server's list, and `addons` those of id Tech 4's addons to search. `entity_filter` chooses among the
        levels in a Quake 4 map. `schemas` describe an XNA game's own types: each is a text, or the content
        of an assembly. `module` is a Quake 3 game module that says which model an item has, in place of the
        game's own; it is only read.
        """
        options = _native.GameOptions(
            engine=text(engine),
            dialect=text(dialect),
            entity_filter=text(entity_filter),
            all_addons=addons == "all",
            module=path_text(module),
        )
        options.pure, options.pure_count = _checksums("pure", pure)
        if not isinstance(addons, str) or addons != "all":
            options.addons, options.addon_count = _checksums("addons", addons)
        options.schemas, options.schema_count = texts(each(schemas))

        paths = [os.fsencode(source) for source in sources if not isinstance(source, (Source, Mapping))]
        if len(paths) == len(sources):
            super().__init__(make("game_mount", *texts(paths), options))
            return
        lent = Lent()
        opened = [open_source(source, lent) for source in sources]
        handles = (ctypes.c_void_p * len(opened))(*(source._as_parameter_ for source in opened))
        vars(handles)["sources"] = opened  # For as long as the call may run.
        super().__init__(make("game_from_sources", handles, len(opened), options, lent=lent))

    @classmethod
    def from_files(cls, files: Mapping[str, Content] | Mapping[bytes, Content], **options: Any) -> Game:
        """Mount files in memory, which may be archives, by their whole names. See Game() for the options."""
        return cls(files, **options)

    @property
    def engine(self) -> str:
        """The one whose rules apply."""
        return str(Result("game_about", self._handle).json()["engine"])

    @property
    def dialect(self) -> str:
        """The program of that engine's family. Empty if it has only one."""
        return str(Result("game_about", self._handle).json()["dialect"])

    @property
    def warnings(self) -> tuple[ContentWarning, ...]:
        """What mounting skipped, such as a broken archive."""
        return Result("game_about", self._handle).warnings()

    def ls(self, pattern: Name = "*") -> list[File]:
        """List the files that match, sorted by name. `*` also matches slashes, and case is ignored."""
        files = []
        for record in Result("game_ls", self._handle, *sized(pattern)).warned().json():
            file = File(record["name"])
            file.size, file.source = record["size"], record["source"]
            files.append(file)
        return files

    def read(self, name: Name) -> bytes:
        """Return a file's content. This looks only in the game, so any name is safe."""
        return Result("game_read", self._handle, *sized(name)).content()

    def which(self, name: Name) -> list[Origin]:
        """List what supplies a file or a definition, and then the copies that it hides."""
        return [
            build(Origin, one) for one in Result("game_which", self._handle, *sized(name)).warned().json()
        ]

    def scenes(self) -> list[str]:
        """List the targets that scene() takes: the levels, then declared models, then the files of models."""
        return list(Result("game_scenes", self._handle).warned().json())

    def info(self, target: Target = "") -> dict[str, Any]:
        """Summarise a file, or by default the whole game, with the fields of `urtext info --json`."""
        return Result("game_info", self._handle, *sized_target(target)).warned().fields()

    def report(self, target: Target, *, native: bool = False, json: bool = False) -> str:
        """Return all that was loaded from a file, as `urtext report` prints it."""
        options = _native.ReportOptions(native=bool(native), json=bool(json))
        return decode(Result("game_report", self._handle, *sized_target(target), options).warned().content())

    def check(
        self,
        target: Target = "",
        *,
        baseline: Name | Iterable[Finding] | None = None,
        all: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Findings:
        """Find what is broken, missing or hidden, by default in the whole game.

        The target may also be a pattern, or a folder or an archive, which is mounted over the game. The
        findings of `baseline` are left out: earlier ones, or what `urtext check --json` printed. With `all`,
        each missing file is listed even if the base game is plainly not mounted.
        """
        options = _native.CheckOptions(baseline=text(_baseline_text(baseline)), all=bool(all), jobs=jobs)
        fields = Result(
            "game_check", self._handle, *sized_target(target), options, task=Task(progress)
        ).json()
        return build(Findings, fields, findings=tuple(build(Finding, one) for one in fields["findings"]))

    def needs(self, name: Name) -> list[Need]:
        """List a level or another file of the game, and all that it leads to."""
        return [build(Need, one) for one in Result("game_needs", self._handle, *sized(name)).warned().json()]

    def pack(self, name: Name, *, base: Game | None = None) -> Pack:
        """Make an archive of those files, less what the game `base` has with the same content."""
        result = Result("game_pack", self._handle, *sized(name), None if base is None else base._handle)
        return Pack(result.content(), tuple(build(Need, one) for one in result.json()), result.warnings())

    def arrays(self, target: Target) -> Arrays:
        """Return a map or a model as its engine holds it, in that engine's units."""
        return Arrays(Result("game_arrays", self._handle, *sized_target(target)))

    def finished(self, target: Target) -> Arrays:
        """Return an id Tech 4 .proc or static model with its back sides, tangents and silhouettes."""
        return Arrays(Result("game_finished", self._handle, *sized_target(target)))

    def texture(self, target: Target, *, mip_level: int | None = 0) -> Texture:
        """Return an image of any format, or an XNA asset's first texture, with that mip level decoded."""
        return load_texture("game_texture", self._handle, *sized_target(target), mip_level=mip_level)

    def scene(
        self,
        target: Target,
        *,
        collision: bool = False,
        animations: Iterable[Target] = (),
        animated: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Scene:
        """Return a level or a model of any format as nodes, triangles, materials and pictures.

        With `collision` it is a level's collision geometry. `animations` replace an MD5 mesh's own. With
        `animated`, the characters of an id Tech 4 level have skins and their animations.
        """
        options = _scene_options(collision, animations, animated, jobs)
        return scene_of(
            Result("game_scene", self._handle, *sized_target(target), options, task=Task(progress))
        )

    def export(
        self,
        target: Target,
        extension: str | None = None,
        *,
        collision: bool = False,
        animations: Iterable[Target] = (),
        animated: bool = False,
        unpremultiply: bool = True,
        bake: bool = True,
        stem: Name | None = None,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Export:
        """Convert to glTF, PNG, WAV or JSON in memory: to all the files that it takes, or to one kind.

        Without `bake`, a level keeps its own triangles, with its lightmaps apart. The extension ".gltf" also
        gives the files that it names, which are to be called `stem` and their suffix.
        """
        options = _native.ExportOptions(
            extension=text(extension),
            scene=ctypes.pointer(_scene_options(collision, animations, animated, jobs)),
            keep_premultiplied=not unpremultiply,
            stem=text(stem),
            unbaked=not bake,
        )
        result = Result("game_export", self._handle, *sized_target(target), options, task=Task(progress))
        files = {suffix: array.packed() for suffix, array in result.arrays().items()}
        return Export(files, as_warnings(result.json()["failures"]), result.warnings())

    def unpack_xnb(self, target: Target) -> Unpacked:
        """Turn an XNB into JSON, with PNG, WAV and the like beside it, in memory."""
        result = Result("game_unpack_xnb", self._handle, *sized_target(target))
        return Unpacked({name: array.packed() for name, array in result.arrays().items()}, result.warnings())

    def pack_xnb(
        self,
        target: Target,
        *,
        compression: Literal["as_before", "none", "lz4"] = "as_before",
        platform: str = "w",
        version: int = 5,
    ) -> Packed:
        """Make an XNB of an unpacked asset's JSON, or of a PNG or a WAV for that platform and version."""
        options = _native.XnbOptions(
            platform=text(platform),
            version=bits_32("version", version),
            compression=choice("compression", compression, ("as_before", "none", "lz4")),
        )
        result = Result("game_pack_xnb", self._handle, *sized_target(target), options)
        return Packed(result.content(), result.warnings())

    def load(
        self,
        target: Target,
        *,
        cache: Path | bool = True,
        cache_use: Literal["read_write", "read_only", "write_only"] = "read_write",
        cache_bytes: int | None = None,
        role: Literal["singleplayer", "multiplayer", "dedicated"] = "singleplayer",
        settings: Mapping[str, str | float] | None = None,
        explain: bool = False,
        jobs: int = 0,
        progress: Progress = None,
    ) -> Level:
        """Load a level with all that it needs.

        `cache` is a folder, True for the user's own, or False for none. A dedicated server loads nothing for
        drawing. With `explain`, the level's info() says why each record was a miss.
        """
        options = _native.LevelOptions(
            cache_folder=path_text(None if isinstance(cache, bool) else cache),
            cache_bytes=cache_bytes,
            cache=choice(
                "cache_use",
                "off" if cache is False else cache_use,
                ("read_write", "read_only", "write_only", "off"),
            ),
            role=choice("role", role, ("singleplayer", "multiplayer", "dedicated")),
            explain=bool(explain),
            jobs=jobs,
        )
        options.settings, options.setting_count = pairs(settings)
        return Level(make("game_load", self._handle, *sized_target(target), options, task=Task(progress)))

    def collision(self, target: Target) -> Collision:
        """Load a map, or an id Tech 4 .cm or model, for traces. What its engine would build is built."""
        return Collision(make("game_collision", self._handle, *sized_target(target)))

    def build_cm(self, target: Target, *, jobs: int = 0) -> bytes:
        """Return the .cm that the engine would write for an id Tech 4 map or static model."""
        return Result("game_build_cm", self._handle, *sized_target(target), jobs).warned().content()

    def demo_states(self, target: Target, *, entities: bool = False) -> dict[str, Array]:
        """Return a Quake 3 demo's states as the columns of `urtext demo states`, for pandas.DataFrame().

        A row is a snapshot, or with `entities` one entity of one. A demo that is cut or damaged gives all
        that came before, and a warning.
        """
        result = Result("game_demo_states", self._handle, *sized_target(target), bool(entities))
        return result.warned().arrays()

    def demo_cut(self, target: Target, start: float = 0, end: float = math.inf) -> bytes:
        """Return a part of a Quake 3 demo as a demo of its own. Times are seconds since its start."""
        if not 0 <= start <= end:
            raise InvalidArgumentError(f"found the part from {start} to {end}, expected 0 <= start <= end")
        times = (round(min(1000 * seconds, 2**31 - 1)) for seconds in (start, end))
        return Result("game_demo_cut", self._handle, *sized_target(target), *times).warned().content()

    def module(
        self,
        target: Target = "vm/qagame.qvm",
        *,
        symbols: Target = "",
        budget: int | None = None,
        interpret: bool = False,
    ) -> Module:
        """Make a QVM ready for calls.

        `symbols` is a .map file, by default one beside it. A call ends after about `budget` instructions: by
        default 10**10, and never for 0. With `interpret` the JIT is not used, and the results are the same.
        """
        options = vm_options(budget, interpret)
        return Module(
            make("game_module", self._handle, *sized_target(target), *sized_target(symbols), options)
        )

    def play(
        self,
        scenario: Name,
        *,
        module: Path | None = None,
        home: Path | None = None,
        seed: int | None = None,
        states: bool = False,
        demo: bool = False,
        demo_slot: int | None = None,
        console: Callable[[str], object] | None = None,
        budget: int | None = None,
        interpret: bool = False,
        progress: Progress = None,
    ) -> Played:
        """Run a game module through the text of a scenario, without a network.

        `module` is by default the game's own; a native library is not confined as a QVM is. Its files go into
        `home`, or are discarded. `console` is given what the game prints as it goes, on the caller's thread,
        which also shows what led up to a FaultError. With `demo` the game is recorded, as the first player
        sees it or the one in `demo_slot`.
        """
        task = Task(progress)
        pieces: list[bytes] = []
        decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")

        def on_print(_user: object, address: int, size: int) -> None:
            piece = ctypes.string_at(address, size)
            if console is None:
                pieces.append(piece)
            else:
                task.post(lambda: console(decoder.decode(piece)))

        options = _native.PlayOptions(
            module=path_text(module),
            home=path_text(home),
            vm=ctypes.pointer(vm_options(budget, interpret)),
            seed=_integer_pointer("seed", seed),
            print=_native.PrintCallback(on_print),
            states=bool(states),
            demo_slot=_integer_pointer("demo_slot", demo_slot),
            demo=bool(demo),
        )
        result = Result("game_play", self._handle, *sized(scenario), options, task=task)
        fields = result.json()
        return build(
            Played,
            fields,
            failed=as_warnings(fields["failed"]),
            console=decode(b"".join(pieces)),
            states=decode(result.content("states")) if states else None,
            warnings=result.warnings(),
            demo=result.content("demo") if demo else None,
        )
