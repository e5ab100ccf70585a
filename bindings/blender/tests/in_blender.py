"""Install the add-on and use it: blender -b --python in_blender.py -- ARCHIVE BASEOA DOOM3_CASE."""

import math
import sys

import bpy

archive, openarena, doom3 = sys.argv[sys.argv.index("--") + 1 :]
INCH = 0.0254


def imported(game, target, **settings):
    for one in list(bpy.data.objects):
        bpy.data.objects.remove(one)
    assert bpy.ops.import_scene.urtext(game=game, target=target, **settings) == {"FINISHED"}
    return list(bpy.context.scene.objects)


def hip_height(objects, frame):
    """Return the height of the character's mesh, as its armature deforms it."""
    bpy.context.scene.frame_set(frame)
    (skinned,) = (one for one in objects if one.find_armature() and one.vertex_groups)
    shown = skinned.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return (shown.matrix_world @ shown.data.vertices[0].co).z / INCH


def assert_walks(objects):
    assert math.isclose(hip_height(objects, 0), 8, abs_tol=0.01)
    assert math.isclose(hip_height(objects, 1), 12, abs_tol=0.01)


if bpy.app.version < (4, 2):
    bpy.ops.preferences.addon_install(filepath=archive)
    bpy.ops.preferences.addon_enable(module="urtext_importer")
else:
    bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default", enable_on_install=True)

level = imported(openarena, "oa_dm1")
assert bpy.context.scene.camera in level
assert sum(len(one.data.polygons) for one in level if one.type == "MESH") > 5000
lightmapped = [
    link.to_node.type
    for material in bpy.data.materials
    if material.get("shading") == "prelit"
    for link in material.node_tree.links
    if link.from_node.label == "OCCLUSION"
]
assert "GAMMA" in lightmapped

room = imported(doom3, "room", animated=True)
assert [one.type for one in room].count("LIGHT") == 1
assert_walks(room)
assert_walks(imported(doom3, "walker"))

try:
    imported(doom3, "absent")
except RuntimeError as error:
    refusal = str(error)
assert "absent" in refusal

print("The add-on works in Blender", bpy.app.version_string)
