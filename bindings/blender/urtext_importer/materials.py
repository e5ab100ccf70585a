"""Rewires the materials of Blender's glTF importer, by the custom properties that Urtext gave them."""

from __future__ import annotations

from typing import Any

import bpy

_GAMMA = 2.2
# The games multiply displayed levels, which gives more than a product of linear colours does.
_LIGHTMAP_GAMMA = 0.85 * _GAMMA

Socket = Any


def set_known(owner: object, **settings: object) -> None:
    """Make those of the settings that this version of Blender has."""
    for name, value in settings.items():
        if hasattr(owner, name):
            setattr(owner, name, value)


class _Nodes:
    """A material's tree. Where an input is asked for, a socket or a constant will do."""

    def __init__(self, material: bpy.types.Material) -> None:
        self.tree = material.node_tree
        self.output = self.of_type("OUTPUT_MATERIAL").inputs["Surface"]

    def of_type(self, kind: str) -> Any:
        return next((node for node in self.tree.nodes if node.type == kind), None)

    def picture(self, label: str) -> Any:
        return next(
            (node for node in self.tree.nodes if node.type == "TEX_IMAGE" and node.label == label), None
        )

    def add(self, kind: str, *inputs: Socket, **settings: object) -> Any:
        node = self.tree.nodes.new(f"ShaderNode{kind}")
        node.location = (400, 400 - 60 * len(self.tree.nodes))
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, given in zip(node.inputs, inputs):
            if isinstance(given, bpy.types.NodeSocket):
                self.tree.links.new(given, socket)
            else:
                socket.default_value = given
        return node

    def apply(self, kind: str, *inputs: Socket, **settings: object) -> Socket:
        return self.add(kind, *inputs, **settings).outputs[0]

    def mixed(self, blend_type: str, one: Socket, other: Socket) -> Socket:
        return self.apply("MixRGB", 1, one, other, blend_type=blend_type)

    def show(self, shader: Socket) -> None:
        self.tree.links.new(shader, self.output)


def _source_of(socket: Socket) -> Socket:
    return socket.links[0].from_socket if socket.is_linked else socket.default_value


def _lit_color(nodes: _Nodes) -> Socket:
    surface = nodes.of_type("BSDF_PRINCIPLED")
    color = _source_of(
        nodes.of_type("EMISSION").inputs[0] if surface is None else surface.inputs["Base Color"]
    )
    if (lightmap := nodes.picture("OCCLUSION")) is not None:
        color = nodes.mixed(
            "MULTIPLY", color, nodes.apply("Gamma", lightmap.outputs["Color"], _LIGHTMAP_GAMMA)
        )
    return color


def _prelit(nodes: _Nodes) -> Socket:
    color = _lit_color(nodes)
    if (glow := nodes.picture("EMISSIVE")) is not None:
        color = nodes.mixed("ADD", color, glow.outputs["Color"])
    shader = nodes.apply("Emission", color)
    alpha = _source_of(nodes.of_type("BSDF_PRINCIPLED").inputs["Alpha"])
    return shader if alpha == 1 else nodes.apply("MixShader", alpha, nodes.apply("BsdfTransparent"), shader)


def _added(nodes: _Nodes, alpha: Socket) -> Socket:
    glow = nodes.apply("Emission", _lit_color(nodes), nodes.apply("Math", alpha, _GAMMA, operation="POWER"))
    return nodes.apply("AddShader", nodes.apply("BsdfTransparent"), glow)


def _multiplied(nodes: _Nodes, alpha: Socket) -> Socket:
    levels = nodes.mixed(
        "ADD", nodes.apply("Gamma", _lit_color(nodes), 1 / _GAMMA), nodes.apply("Invert", 1, alpha)
    )
    return nodes.apply("BsdfTransparent", nodes.apply("Gamma", levels, _GAMMA))


def _sky(nodes: _Nodes, panorama: bpy.types.Image) -> Socket:
    outward = nodes.apply(
        "VectorMath", nodes.add("NewGeometry").outputs["Incoming"], (-1, -1, -1), operation="MULTIPLY"
    )
    return nodes.apply("Emission", nodes.apply("TexEnvironment", outward, image=panorama))


def _shader_for(nodes: _Nodes, shading: str, mixing: str) -> Socket | None:
    picture = nodes.picture("BASE COLOR")
    if shading == "sky":
        return _sky(nodes, picture.image)
    if mixing != "normal" and shading != "lit" and picture is not None:
        surface = nodes.of_type("BSDF_PRINCIPLED")
        alpha = picture.outputs["Alpha"] if surface is None else _source_of(surface.inputs["Alpha"])
        return (_added if mixing == "added" else _multiplied)(nodes, alpha)
    return _prelit(nodes) if shading == "prelit" else None


def set_up_material(material: bpy.types.Material) -> None:
    """Give it the lightmap, the mixing, the sky and the lack of a shadow that its properties ask for."""
    nodes = _Nodes(material)
    mixing = material.get("mixing", "normal")
    if (shader := _shader_for(nodes, material.get("shading", "lit"), mixing)) is not None:
        nodes.show(shader)
    # As lamps, thousands of faint triangles would only slow Cycles down.
    set_known(getattr(material, "cycles", None), sample_as_light=False, emission_sampling="NONE")
    if mixing != "normal":
        set_known(material, surface_render_method="BLENDED")
    if not material.get("casts_shadows", True):
        is_shadow = nodes.add("LightPath").outputs["Is Shadow Ray"]
        nodes.show(
            nodes.apply("MixShader", is_shadow, _source_of(nodes.output), nodes.apply("BsdfTransparent"))
        )
        set_known(material, shadow_method="NONE", use_transparent_shadow=True)
