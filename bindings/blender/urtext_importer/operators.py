"""The steps of an import: choose a game, choose one of its levels or models, and import that."""

import os
import warnings
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from .importing import import_glb

if TYPE_CHECKING:
    import urtext
else:
    from . import urtext

_MOST_REPORTS = 20
# Those on offer. Blender does not keep the texts of a list that is made on demand.
_names: list[str] = []
_choices: list[tuple[str, str, str]] = []


class _Settings:
    game: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    base_game: StringProperty(
        name="Base game", description="For a mod: the folder of the game that it changes"
    )
    module: StringProperty(
        name="Game module", description="Quake 3: a module that says which models items have"
    )
    animated: BoolProperty(
        name="Animated characters", description="Give a level's characters their armatures"
    )
    set_up_scene: BoolProperty(
        name="Set up the scene",
        description="For a level: use its camera, a black world and the Standard view transform",
        default=True,
    )

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _Settings.__annotations__}

    def mounted(self) -> urtext.Game:
        folders = [bpy.path.abspath(path) for path in (self.base_game, self.game) if path]
        return urtext.Game(*folders, module=bpy.path.abspath(self.module) if self.module else None)


def _shown(text: object) -> str:
    """Blender takes only valid Unicode, which a name in a game need not be."""
    return str(text).encode(errors="replace").decode()


def _import_target(operator: Any, context: bpy.types.Context, target: str) -> set[str]:
    try:
        with warnings.catch_warnings(), operator.mounted() as game:
            warnings.simplefilter("ignore", urtext.ContentWarning)
            made = game.export(target, ".glb", animated=operator.animated, bake=False)
            found = [*game.warnings, *made.warnings]
    except urtext.Error as error:
        operator.report({"ERROR"}, _shown(error))
        return {"CANCELLED"}
    name = os.path.splitext(os.path.basename(target))[0]
    import_glb(context, _shown(name), made.files[".glb"].tobytes(), operator.set_up_scene)
    for warning in found[:_MOST_REPORTS]:
        operator.report({"WARNING"}, _shown(warning))
    if len(found) > _MOST_REPORTS:
        operator.report({"WARNING"}, f"{len(found)} warnings in all; `urtext export` lists them")
    return {"FINISHED"}


class ImportTarget(_Settings, bpy.types.Operator):
    """Import a level or a model of a game."""

    bl_idname = "import_scene.urtext"
    bl_label = "Import from a game"
    bl_options = {"UNDO"}

    target: StringProperty(name="Level or model")

    def execute(self, context: bpy.types.Context) -> set[str]:
        """Import `target`, which is a name in the game or a path."""
        return _import_target(self, context, self.target)


class ChooseTarget(_Settings, bpy.types.Operator):
    """Choose one of the game's levels and models."""

    bl_idname = "import_scene.urtext_target"
    bl_label = "Level or model"
    bl_options = {"INTERNAL", "UNDO"}
    bl_property = "choice"

    choice: EnumProperty(items=lambda _self, _context: _choices)

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        """List them in a search box."""
        try:
            with self.mounted() as game:
                _names[:] = game.scenes()
        except urtext.Error as error:
            self.report({"ERROR"}, _shown(error))
            return {"CANCELLED"}
        if not _names:
            self.report(
                {"ERROR"}, "There are no levels or models here. Choose a folder such as baseq3 or base"
            )
            return {"CANCELLED"}
        _choices[:] = [(str(index), _shown(name), "") for index, name in enumerate(_names)]
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        """Import the one that was chosen."""
        return _import_target(self, context, _names[int(self.choice)])


class ChooseGame(_Settings, bpy.types.Operator):
    """Choose a game's folder or an archive, and then a level or a model. Or choose the file of one."""

    bl_idname = "import_scene.urtext_game"
    bl_label = "Choose game"

    filepath: StringProperty(subtype="FILE_PATH", options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        """Open the file browser."""
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        """Go on with what was chosen."""
        path = bpy.path.abspath(self.filepath)
        if os.path.isfile(path) and not path.lower().endswith((".pk3", ".pk4", ".zip")):
            return _import_target(self, context, path)
        self.game = path
        bpy.ops.import_scene.urtext_target("INVOKE_DEFAULT", **self.settings())
        return {"FINISHED"}
