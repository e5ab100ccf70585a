"""File > Import > Game level or model. It is an add-on up to Blender 4.1, and an extension from 4.2 on."""

import bpy

from .operators import ChooseGame, ChooseTarget, ImportTarget

# pack.py fills in the version.
bl_info = {
    "name": "Urtext",
    "description": "Import levels and models of Quake 3, Doom 3, Quake 4 and XNA games",
    "author": "The Urtext authors",
    "version": (0, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Import",
    "category": "Import-Export",
}

_OPERATORS = (ChooseGame, ChooseTarget, ImportTarget)


def _add_to_menu(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ChooseGame.bl_idname, text="Game level or model (Urtext)")


def register() -> None:
    """Add the operators and the menu's entry."""
    for operator in _OPERATORS:
        bpy.utils.register_class(operator)
    bpy.types.TOPBAR_MT_file_import.append(_add_to_menu)


def unregister() -> None:
    """Take them away again."""
    bpy.types.TOPBAR_MT_file_import.remove(_add_to_menu)
    for operator in reversed(_OPERATORS):
        bpy.utils.unregister_class(operator)
