"""Has Blender's own importer read Urtext's glTF, and then sets up what glTF cannot say."""

import collections
import json
import struct
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy

from .materials import set_known, set_up_material


def import_glb(context: bpy.types.Context, name: str, glb: bytes, sets_up_scene: bool) -> None:
    """Import a .glb that is not baked into a new collection."""
    collection = _import_into_collection(context, name, glb)
    objects = list(collection.all_objects)
    for material in {slot.material for one in objects for slot in one.material_slots} - {None}:
        set_up_material(material)
    (length,) = struct.unpack_from("<I", glb, 12)
    commands = _commands_by_track(json.loads(glb[20 : 20 + length]).get("animations", []))
    for one in objects:
        if one.type == "LIGHT":
            _set_up_light(one.data)
        elif one.type == "CAMERA" and sets_up_scene:
            _set_up_scene(context.scene, one)
        elif one.type == "ARMATURE" and one.animation_data is not None:
            _set_up_actions(one.animation_data, commands, context.scene.render.fps)
        elif one.name.split(".")[0] == "hidden" and one.parent is None and "classname" not in one:
            # One click then hides all that a trigger reveals.
            _collect([one, *one.children_recursive], "hidden", collection)


def _import_into_collection(context: bpy.types.Context, name: str, glb: bytes) -> bpy.types.Collection:
    # Blender 3.4's importer needs this name, which Debian 12's NumPy has dropped.
    vars(numpy).setdefault("bool", bool)
    earlier = set(bpy.data.objects)
    # Which of these two gets the objects depends on the version.
    homes = {context.scene.collection, context.collection}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.glb")
        path.write_bytes(glb)
        bpy.ops.import_scene.gltf(filepath=str(path))
    added = [one for one in bpy.data.objects if one not in earlier and homes & set(one.users_collection)]
    return _collect(added, name, context.scene.collection)


def _collect(
    objects: list[bpy.types.Object], name: str, parent: bpy.types.Collection
) -> bpy.types.Collection:
    collection = bpy.data.collections.new(name)
    parent.children.link(collection)
    for one in objects:
        for home in one.users_collection:
            home.objects.unlink(one)
        collection.objects.link(one)
    return collection


def _commands_by_track(animations: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """The importer names a track for its animation, with a number where that name is taken."""
    uses: collections.Counter[str] = collections.Counter()
    commands = {}
    for animation in animations:
        name = animation["name"]
        track = f"{name}.{uses[name]:03}" if uses[name] else name
        commands[track] = animation.get("extras", {}).get("frame_commands", [])
        uses[name] += 1
    return commands


def _set_up_actions(data: bpy.types.AnimData, commands: dict[str, list[dict[str, Any]]], fps: int) -> None:
    for track in data.nla_tracks:
        action = track.strips[0].action
        for command in commands.get(track.name, []):
            action.pose_markers.new(command["command"]).frame = round(command["seconds"] * fps)
        if track.name.split(".")[0] == "idle":
            data.action = action


def _set_up_light(light: bpy.types.Light) -> None:
    light.use_shadow = bool(light["casts_shadows"])
    set_known(getattr(light, "cycles", None), cast_shadow=light.use_shadow)
    if "range" in light:
        light.shadow_soft_size = 0.02
        light.use_custom_distance = True
        light.cutoff_distance = light["range"]


def _set_up_scene(scene: bpy.types.Scene, camera: bpy.types.Object) -> None:
    scene.camera = camera
    scene.view_settings.view_transform = "Standard"
    if scene.world is not None:
        scene.world.use_fake_user = True  # So that it is still saved.
    scene.world = bpy.data.worlds.new("Black")
    scene.world.color = (0, 0, 0)
