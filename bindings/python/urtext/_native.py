"""The declarations of urtext.h, which a test compares with it."""

from __future__ import annotations

import ctypes
import sys
from ctypes import (
    CFUNCTYPE,
    POINTER,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

from .errors import InvalidArgumentError

OK, NOT_FOUND, IO = 0, 1, 2
JSON_SURROGATES = 1
NO_PIXELS = -1


def check_range(name: str, value: object, kind: Any) -> None:
    """Refuse an integer that ctypes would silently cut."""
    if kind in (c_int32, c_uint32, c_int64, c_uint64, c_size_t) and kind(value).value != value:
        raise InvalidArgumentError(f"{name}: {value} is out of range")


class Struct(ctypes.Structure):
    """Sets a leading `size` itself. A member that is given as None stays zero."""

    def __init__(self, **members: object) -> None:
        super().__init__()
        if self._fields_[0][0] == "size":
            self.size = ctypes.sizeof(self)
        for name, kind, *_ in self._fields_:
            value = members.pop(name, None)
            if value is not None:
                check_range(name, value, kind)
                setattr(self, name, value)
        assert not members


class Text(ctypes.Structure):
    _fields_ = [("data", c_char_p), ("size", c_size_t)]


class Pair(ctypes.Structure):
    _fields_ = [("key", Text), ("value", Text)]


class Error(ctypes.Structure):
    _fields_ = [
        ("status", c_int32),
        ("offset", c_int64),
        ("line", c_int64),
        ("file", Text),
        ("message", Text),
        ("code", Text),
        ("description", Text),
    ]


class Array(ctypes.Structure):
    _fields_ = [
        ("name", Text),
        ("data", c_void_p),
        ("count", c_size_t),
        ("stride", c_size_t),
        ("type", c_int32),
        ("row_rank", c_uint32),
        ("row_shape", c_size_t * 3),
    ]


class Input(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t), ("stride", c_size_t)]


class Output(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t), ("stride", c_size_t)]


class File(ctypes.Structure):
    _fields_ = [("name", Text), ("data", c_void_p), ("size", c_size_t)]


class Owner(ctypes.Structure):
    _fields_ = [("user", c_void_p), ("release", CFUNCTYPE(None, c_void_p))]


ProgressCallback = CFUNCTYPE(c_int32, c_void_p, c_uint64, c_uint64)
StatCallback = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_size_t, POINTER(c_uint64), POINTER(c_uint32))
ReplyCallback = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_size_t, c_void_p)
PartCallback = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_size_t, c_uint64, c_size_t, c_void_p)
PrintCallback = CFUNCTYPE(None, c_void_p, c_void_p, c_size_t)
HitCallback = CFUNCTYPE(None, c_void_p, c_uint32, POINTER(c_double), c_size_t)


class Callbacks(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("stat", StatCallback),
        ("list", ReplyCallback),
        ("read", ReplyCallback),
        ("read_part", PartCallback),
    ]


class GameOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("engine", Text),
        ("dialect", Text),
        ("entity_filter", Text),
        ("pure", POINTER(c_int32)),
        ("pure_count", c_size_t),
        ("addons", POINTER(c_int32)),
        ("addon_count", c_size_t),
        ("schemas", POINTER(Text)),
        ("schema_count", c_size_t),
        ("all_addons", c_uint32),
        ("module", Text),
    ]


class ReportOptions(Struct):
    _fields_ = [("size", c_size_t), ("native", c_uint32), ("json", c_uint32)]


class CheckOptions(Struct):
    _fields_ = [("size", c_size_t), ("baseline", Text), ("all", c_uint32), ("jobs", c_uint32)]


class SceneOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("animations", POINTER(Text)),
        ("animation_count", c_size_t),
        ("collision", c_uint32),
        ("jobs", c_uint32),
        ("animated", c_uint32),
    ]


class XnbOptions(Struct):
    _fields_ = [("size", c_size_t), ("platform", Text), ("version", c_int32), ("compression", c_int32)]


class ExportOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("extension", Text),
        ("scene", POINTER(SceneOptions)),
        ("keep_premultiplied", c_uint32),
        ("stem", Text),
        ("unbaked", c_uint32),
    ]


class LevelOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("cache_folder", Text),
        ("settings", POINTER(Pair)),
        ("setting_count", c_size_t),
        ("cache_bytes", c_uint64),
        ("cache", c_int32),
        ("role", c_int32),
        ("explain", c_uint32),
        ("jobs", c_uint32),
    ]


class Traces(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("count", c_size_t),
        ("starts", Input),
        ("ends", Input),
        ("mins", Input),
        ("maxs", Input),
        ("masks", Input),
        ("capsules", Input),
        ("origins", Input),
        ("angles", Input),
        ("jobs", c_uint32),
    ]


class Hits(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("fraction", Output),
        ("end", Output),
        ("normal", Output),
        ("dist", Output),
        ("surface_flags", Output),
        ("contents", Output),
        ("start_solid", Output),
        ("all_solid", Output),
    ]


class Points(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("count", c_size_t),
        ("positions", Input),
        ("origins", Input),
        ("angles", Input),
        ("jobs", c_uint32),
    ]


class Moves(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("count", c_size_t),
        ("shape", c_void_p),
        ("starts", Input),
        ("axes", Input),
        ("masks", Input),
        ("origins", Input),
        ("model_axes", Input),
        ("ends", Input),
        ("pivots", Input),
        ("directions", Input),
        ("degrees", Input),
        ("depths", Input),
        ("jobs", c_uint32),
    ]


class Stops(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("fraction", Output),
        ("end", Output),
        ("end_axis", Output),
    ]


class Touches(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("kind", Output),
        ("contents", Output),
        ("normal", Output),
        ("dist", Output),
        ("point", Output),
        ("model_feature", Output),
        ("shape_feature", Output),
        ("material", Output),
    ]


class VmOptions(Struct):
    _fields_ = [("size", c_size_t), ("budget", c_int64), ("interpret", c_uint32)]


class PlayOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("module", Text),
        ("home", Text),
        ("vm", POINTER(VmOptions)),
        ("seed", POINTER(c_int32)),
        ("print", PrintCallback),
        ("user", c_void_p),
        ("states", c_uint32),
        ("demo_slot", POINTER(c_int32)),
        ("demo", c_uint32),
    ]


class SessionOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("ignore", Text),
        ("before", c_int32 * 4),
        ("stack", c_int32 * 4),
        ("team_conditions", c_uint32),
    ]


class PositionEdit(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("origin", POINTER(c_float)),
        ("angles", POINTER(c_float)),
        ("name", POINTER(Text)),
    ]


class SurfaceOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("planet", Text),
        ("exchange", Text),
        ("preset", Text),
        ("data", Text),
        ("definitions", Text),
        ("settings", POINTER(Pair)),
        ("setting_count", c_size_t),
        ("seed", c_uint32),
        ("map_gen_settings", Text),
        ("game", Text),
        ("mods", Text),
        ("cache_folder", Text),
        ("no_cache", c_uint32),
    ]


class Area(Struct):
    _fields_ = [("x0", c_int32), ("y0", c_int32), ("x1", c_int32), ("y1", c_int32)]


class MapOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("kinds", c_uint32),
        ("uncorrected", c_uint32),
        ("isolated", c_uint32),
        ("jobs", c_uint32),
    ]


class CliffOptions(Struct):
    _fields_ = [("size", c_size_t), ("stage", c_int32), ("isolated", c_uint32), ("jobs", c_uint32)]


class PreviewOptions(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("expression", Text),
        ("range", POINTER(c_float)),
        ("legend", c_uint32),
        ("on_lattice", c_uint32),
        ("layers", c_uint32),
        ("tiles_per_pixel", c_uint32),
        ("pixels_per_tile", c_uint32),
        ("joins_up", c_uint32),
        ("jobs", c_uint32),
    ]


class Search(Struct):
    _fields_ = [
        ("size", c_size_t),
        ("conditions", POINTER(Text)),
        ("condition_count", c_size_t),
        ("found", HitCallback),
        ("user", c_void_p),
        ("first_seed", c_uint32),
        ("last_seed", c_uint32),
        ("stride", c_uint32),
        ("limit", c_uint32),
        ("center_x", c_int32),
        ("center_y", c_int32),
        ("radius", c_int32),
        ("step", c_int32),
        ("stage", c_int32),
        ("jobs", c_uint32),
        ("state", Text),
        ("no_fast_stages", c_uint32),
    ]


_TEXT = (c_char_p, c_size_t)
_HANDLE = c_void_p
_ERROR = POINTER(POINTER(Error))
_MAKES = (POINTER(c_void_p), _ERROR)
_LONG = (_HANDLE, *_MAKES)  # A monitor first.

# Without "urtext_". All give a status, but for those in RETURNS.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "version": (),
    "status_name": (c_int32,),
    "error_free": (POINTER(Error),),
    "retain": (_HANDLE,),
    "release": (_HANDLE,),
    "result_json": (_HANDLE, c_int32, POINTER(Text), _ERROR),
    "result_warnings": (_HANDLE, c_int32, POINTER(Text), _ERROR),
    "result_array": (_HANDLE, *_TEXT, POINTER(POINTER(Array)), _ERROR),
    "result_array_count": (_HANDLE, POINTER(c_size_t), _ERROR),
    "result_array_at": (_HANDLE, c_size_t, POINTER(POINTER(Array)), _ERROR),
    "about": (*_MAKES,),
    "monitor_create": (ProgressCallback, c_void_p, *_MAKES),
    "monitor_cancel": (_HANDLE,),
    "monitor_read": (_HANDLE, POINTER(c_uint64), POINTER(c_uint64), _ERROR),
    "source_from_path": (*_TEXT, *_MAKES),
    "source_from_files": (*_TEXT, POINTER(File), c_size_t, POINTER(Owner), *_MAKES),
    "reply_add": (_HANDLE, c_void_p, c_size_t),
    "source_from_callbacks": (*_TEXT, POINTER(Callbacks), POINTER(Owner), *_MAKES),
    "game_mount": (POINTER(Text), c_size_t, POINTER(GameOptions), *_MAKES),
    "game_from_sources": (POINTER(c_void_p), c_size_t, POINTER(GameOptions), *_MAKES),
    "game_about": (_HANDLE, *_MAKES),
    "game_scenes": (_HANDLE, *_MAKES),
    "game_ls": (_HANDLE, *_TEXT, *_MAKES),
    "game_read": (_HANDLE, *_TEXT, *_MAKES),
    "game_which": (_HANDLE, *_TEXT, *_MAKES),
    "game_info": (_HANDLE, *_TEXT, *_MAKES),
    "game_report": (_HANDLE, *_TEXT, POINTER(ReportOptions), *_MAKES),
    "game_check": (_HANDLE, *_TEXT, POINTER(CheckOptions), *_LONG),
    "game_needs": (_HANDLE, *_TEXT, *_MAKES),
    "game_pack": (_HANDLE, *_TEXT, c_void_p, *_MAKES),
    "game_arrays": (_HANDLE, *_TEXT, *_MAKES),
    "game_texture": (_HANDLE, *_TEXT, c_int32, *_MAKES),
    "game_scene": (_HANDLE, *_TEXT, POINTER(SceneOptions), *_LONG),
    "game_export": (_HANDLE, *_TEXT, POINTER(ExportOptions), *_LONG),
    "encode_png": (c_void_p, c_size_t, c_uint32, c_uint32, *_MAKES),
    "game_unpack_xnb": (_HANDLE, *_TEXT, *_MAKES),
    "game_pack_xnb": (_HANDLE, *_TEXT, POINTER(XnbOptions), *_MAKES),
    "xnb_schema": (POINTER(Text), c_size_t, *_MAKES),
    "game_load": (_HANDLE, *_TEXT, POINTER(LevelOptions), *_LONG),
    "level_info": (_HANDLE, *_MAKES),
    "level_arrays": (_HANDLE, *_MAKES),
    "level_scene": (_HANDLE, c_uint32, *_MAKES),
    "level_texture": (_HANDLE, *_TEXT, c_int32, *_MAKES),
    "level_texture_names": (_HANDLE, *_MAKES),
    "game_collision": (_HANDLE, *_TEXT, *_MAKES),
    "level_collision": (_HANDLE, *_MAKES),
    "collision_model": (_HANDLE, c_int32, *_MAKES),
    "collision_named_model": (_HANDLE, *_TEXT, *_MAKES),
    "shape_create": (*_TEXT, POINTER(c_float), c_size_t, *_MAKES),
    "shape_collision": (_HANDLE, *_MAKES),
    "collision_sweep": (_HANDLE, POINTER(Moves), POINTER(Stops), POINTER(Touches), _HANDLE, _ERROR),
    "collision_rotate": (_HANDLE, POINTER(Moves), POINTER(Stops), POINTER(Touches), _HANDLE, _ERROR),
    "collision_overlap": (_HANDLE, POINTER(Moves), POINTER(Output), _HANDLE, _ERROR),
    "collision_contacts": (
        _HANDLE,
        POINTER(Moves),
        c_uint32,
        POINTER(Output),
        POINTER(Touches),
        _HANDLE,
        _ERROR,
    ),
    "game_build_cm": (_HANDLE, *_TEXT, c_uint32, *_MAKES),
    "game_finished": (_HANDLE, *_TEXT, *_MAKES),
    "collision_query": (_HANDLE, *_TEXT, *_MAKES),
    "collision_info": (_HANDLE, *_MAKES),
    "collision_trace": (_HANDLE, POINTER(Traces), POINTER(Hits), _HANDLE, _ERROR),
    "collision_contents": (_HANDLE, POINTER(Points), POINTER(Output), _HANDLE, _ERROR),
    "game_module": (_HANDLE, *_TEXT, *_TEXT, POINTER(VmOptions), *_MAKES),
    "module_info": (_HANDLE, *_MAKES),
    "module_call": (_HANDLE, *_TEXT, *_LONG),
    "game_play": (_HANDLE, *_TEXT, POINTER(PlayOptions), *_LONG),
    "game_demo_states": (_HANDLE, *_TEXT, c_uint32, *_MAKES),
    "game_demo_cut": (_HANDLE, *_TEXT, c_int32, c_int32, *_MAKES),
    "urt_userinfo": (*_TEXT, POINTER(Text), c_size_t, *_MAKES),
    "urt_scan": (*_TEXT, *_TEXT, *_MAKES),
    "urt_session": (*_TEXT, POINTER(SessionOptions), *_MAKES),
    "urt_position": (*_TEXT, *_MAKES),
    "urt_positions": (_HANDLE, *_MAKES),
    "urt_edit_position": (*_TEXT, POINTER(PositionEdit), *_MAKES),
    "factorio_decode": (*_TEXT, *_MAKES),
    "factorio_encode": (*_TEXT, *_MAKES),
    "factorio_surface": (POINTER(SurfaceOptions), *_MAKES),
    "surface_settings": (_HANDLE, *_MAKES),
    "surface_map_gen_settings": (_HANDLE, *_MAKES),
    "surface_exchange": (_HANDLE, *_MAKES),
    "surface_choices": (_HANDLE, *_MAKES),
    "surface_field": (_HANDLE, *_TEXT, POINTER(Area), c_uint32, *_LONG),
    "surface_eval": (_HANDLE, *_TEXT, POINTER(Input), c_uint32, *_LONG),
    "surface_tiles": (_HANDLE, POINTER(Area), POINTER(MapOptions), *_LONG),
    "surface_entities": (_HANDLE, POINTER(Area), POINTER(MapOptions), *_LONG),
    "surface_cliffs": (_HANDLE, POINTER(Area), POINTER(CliffOptions), *_LONG),
    "surface_trace_cliff": (_HANDLE, c_double, c_double, POINTER(CliffOptions), *_MAKES),
    "surface_preview": (_HANDLE, POINTER(Area), POINTER(PreviewOptions), *_LONG),
    "surface_quantities": (_HANDLE, POINTER(Area), POINTER(PreviewOptions), *_LONG),
    "surface_search": (_HANDLE, POINTER(Search), *_LONG),
    "surface_search_state": (_HANDLE, POINTER(Search), *_MAKES),
    "search_state_read": (_HANDLE, *_MAKES),
    "search_state_add": (_HANDLE, c_uint32, POINTER(c_double), c_size_t, _ERROR),
}
RETURNS: dict[str, Any] = {
    "version": c_uint32,
    "status_name": c_char_p,
    "error_free": None,
    "retain": None,
    "release": None,
}

_SUFFIX = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
PATH = Path(__file__).resolve().with_name(f"liburtext.{_SUFFIX}")


def _load() -> dict[str, Any]:
    try:
        library = ctypes.CDLL(str(PATH))
    except OSError as error:
        raise ImportError(f"Urtext cannot load its library: {error}", path=str(PATH)) from error
    functions = {name: getattr(library, f"urtext_{name}") for name in FUNCTIONS}
    for name, function in functions.items():
        function.argtypes = FUNCTIONS[name]
        function.restype = RETURNS.get(name, c_int32)
    return functions


functions = _load()
