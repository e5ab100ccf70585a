// Small files of each id Tech 4 format, written for these tests. Tests refer to their line numbers.
#pragma once

#include <string>

#include "urtext/core/geometry.hpp"

namespace urtext::testing::samples {

inline const std::string map = R"(Version 2
{
"classname" "worldspawn"
{ brushDef3 { "note" "floor"
( 0 0 1 -8 ) ( ( 0.5 0 0 ) ( 0 0.5 0 ) ) "textures/floor" 0 0 0
( 0 0 -1 0 ) ( ( 0.5 0 0 ) ( 0 0.5 0 ) ) "textures/caulk" 0 0 0
} }
}
{
"classname" "func_group"
"origin" "16 0 2"
{ patchDef3 { "textures/pipe" ( 2 1 4 5 0 0 0 ) (
( ( 16 0 2 0 0 ) )
( ( 20 1 2 1 0 ) )
) } }
{ brushDef3 {
( 0 0 1 -1 ) ( ( 0.5 0 0 ) ( 0 0.25 3 ) ) "textures/floor"
} }
}
{
"classname" "light"
}
)";

inline const std::string areas = R"(interAreaPortals { 3 2
3 0 1 ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )
3 1 2 ( 8 0 0 ) ( 8 1 0 ) ( 8 0 1 ) ( "gfx/fade" 100 200.5 )
}
nodes { 3
( 1 0 0 0 ) 1 -1
( 1 0 0 -8 ) 2 -2
( 0 0 1 0 ) -3 0
}
)";

inline const std::string proc = R"(PROC "4" 4000000000
model { /* name = */ "_area0" 1 /* sky = */ 1
{ "textures/floor" 3 3
( 0 0 0 0 0 0 0 1 ) ( 0 1 0 0 1 0 0 1 10 20 30 40 ) ( 1 0 -0.25 1 0 0 0 1 )
0 1 2 }
}
model { "door" 0 }
shadowModel { "_prelight_lamp" 3 0 3 3 5 ( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) 2 1 0 }
)" + areas;

inline const std::string cm = R"(CM "3" 1234
collisionModel "worldMap" 2 {
vertices { 3 ( 0 0 0 ) ( 4 0 0 ) ( 0 4 0 ) }
edges { 4 ( 0 0 ) 0 0 ( 0 1 ) 1 1 ( 1 2 ) 0 2 ( 0 2 ) 0 1 }
nodes { ( 0 0 ) ( 1 2 ) ( -1 0 ) ( -1 0 ) ( -1 0 ) }
polygons 1 3 {
3 ( 1 2 -3 ) ( 0 0 1 ) 0 ( 0 0 0 ) ( 4 4 0 ) "textures/floor" ( 0 0 ) ( 1 0 ) ( 0 -0.5 ) 7
}
brushes 3 3 {
1 { ( 0 0 1 ) 0 } ( -4 -4 -8 ) ( 4 4 0 ) "Solid,unheard_of,shotClip" 6
1 { ( 0 0 1 ) 0 } ( -4 -4 -8 ) ( 4 2 0 ) "vehicleclip"
1 { ( 0 0 1 ) 0 } ( -4 0 0 ) ( 0 1 9 ) 24
}
}
)";

inline const std::string md5mesh = R"(MD5Version 10 commandline "" numJoints 2 numMeshes 1
joints {
"root" -1 ( 0 0 0 ) ( 0 0 0 )
"arm" 0 ( 2 0 0 ) ( 0 0 0 )
}
mesh { name "limb" shader "models/" "arm"
numverts 3
vert 9 ( 0 0 ) 0 1
vert 9 ( 1 0 ) 1 1
vert 9 ( 0 1 ) 2 2
numtris 1 tri 0 0 2 1
numweights 4
weight 0 0 1 ( 0 0 0 )
weight 1 1 1 ( 1 0 0 )
weight 2 0 0.5 ( 2 2 0 )
weight 3 1 0.5 ( 0 2 0 )
}
)";

/// The root moves along x, and in the last frame the arm has made a quarter turn from x towards y.
inline const std::string md5anim = R"(MD5Version 10 commandline ""
numFrames 3 numJoints 2 frameRate 10 numAnimatedComponents 2
hierarchy {
"root" -1 1 0
"arm" 0 32 1
}
bounds { ( 0 0 0 ) ( 1 1 1 ) ( 0 0 0 ) ( 1 1 1 ) ( 0 0 0 ) ( 1 1 1 ) }
baseframe { ( 5 6 7 ) ( 0 0 0 ) ( 2 0 0 ) ( 0 0 0 ) }
frame 0 { 5 0 }
frame 1 { 6 0 }
frame 2 { 9 -0.70710678 }
)";

inline const std::string md5r_buffers = R"(VertexBuffer[ 2 ] {
VertexBuffer { VertexFormat { Position 4 Float16 }
LoadVertexFormat { TexCoord 2 0 Float Position 3 DiffuseColor Color Normal ShortN BlendIndex BlendWeight 1 2 }
VideoMemory Vertex[ 4 ] {
9 9 9 0 1 0 0 1 0 0 0
0 0 0 256 0.5 0 0 1 -16777215 0 0
1 0 0 1 1 0 0 1 255 1 0
0 2 0 1 1 0 0 1 255 0 1
} }
VertexBuffer { VertexFormat { PositionSwizzled PointSize } SystemMemory SoA Vertex[ 6 ] {
0 1 2 3 10 11 12 13 20 21 22 23 4 5 0 0 14 15 0 0 24 25 0 0 1 2 3 4 5 6
} }
}
IndexBuffer[ 1 ] { IndexBuffer { VideoMemory BitDepth 16 Index[ 6 ] { 0 1 2 1 3 2 } } }
SilhouetteEdge[ 1 ] { 0 1 0 1 }
)";

inline const std::string md5r = R"(MD5RVersion 1 CommandLine "made for a test"
Joint[ 2 ] { "root" -1 0 0 0 0 0 0 "arm" 0 ( 2 0 0 ) ( 0 0 0 ) }
)" + md5r_buffers + R"(LevelOfDetail[ 1 ] { 500 }
Mesh[ 1 ] { Mesh { LevelOfDetail 0 Material "models/arm"
SilTraceBuffers 1 0 DrawBuffers 0 0 ShadowVolumeBuffers 1 0
PrimBatch[ 1 ] { PrimBatch { Transform[ 2 ] { 1 0 }
SilTraceIndexedTriList 0 3 0 1 DrawIndexedTriList 1 3 3 1 ShadowVerts 0 SilhouetteEdge 0 1 } }
} }
Bounds 0 0 0 1 2 0
)";

inline const std::string md5r_proc = "MD5RProcVersion 4 77\n" + md5r_buffers + R"(Model[ 2 ] {
Model "_area0" { Mesh[ 1 ] { Mesh { Material "textures/packed" DrawBuffers 0 0
PrimBatch[ 2 ] { PrimBatch { DrawIndexedTriList 0 3 0 1 } PrimBatch { DrawIndexedTriList 1 3 3 1 } } } }
Bounds 0 0 0 9 9 9 HasSky }
Model "_prelight_lamp" { Mesh[ 1 ] { Mesh { Material "_default" ShadowVolumeBuffers 1 0
PrimBatch[ 1 ] { PrimBatch { ShadowIndexedTriList 0 6 0 2 1 63 } } } } }
}
)" + areas;

inline const std::string ase_object = R"(*GEOMOBJECT {
*NODE_NAME "a { b"
*NODE_TM { *TM_ROW0 0 1 0 *TM_ROW1 0 0 2 *TM_ROW2 1 0 0 }
*MESH { *MESH_NUMVERTEX 4 *MESH_NUMFACES 2
*MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 4 0 0 *MESH_VERTEX 2 0 4 0 *MESH_VERTEX 3 0.005 0 +0 }
*MESH_FACE_LIST {
*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 *MESH_MTLID 3
*MESH_FACE 1: A: 3 B: 2 C: 1 AB: 1
}
*MESH_NUMTVERTEX 1 *MESH_TVERTLIST { *MESH_TVERT 0 0.25 0.25 0 }
*MESH_NUMTVFACES 2 *MESH_TFACELIST { *MESH_TFACE 0 0 0 0 *MESH_TFACE 1 0 0 0 }
*MESH_NUMCVERTEX 1 *MESH_CVERTLIST { *MESH_VERTCOL 0 1 0.5 0 }
*MESH_CFACELIST { *MESH_CFACE 0 0 0 0 *MESH_CFACE 1 0 0 0 }
*MESH_NORMALS {
*MESH_FACENORMAL 0 0 0 1 *MESH_VERTEXNORMAL 0 0 1 0 *MESH_VERTEXNORMAL 1 0 1 0 *MESH_VERTEXNORMAL 2 0 1 0
*MESH_FACENORMAL 1 0 0 1 *MESH_VERTEXNORMAL 3 0 1 0 *MESH_VERTEXNORMAL 2 0 1 0 *MESH_VERTEXNORMAL 1 1 0 0
} }
*MATERIAL_REF 0
}
)";

inline const std::string ase = R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST { *MATERIAL 0 { *MATERIAL_NAME "ignored" *MAP_DIFFUSE {
*BITMAP "C:\doom\base\Models\Crate.tga" *UVW_U_TILING 2 *UVW_U_OFFSET 1 *UVW_V_OFFSET 1 } } }
)" + ase_object;

/// A brushDef3.
std::string box_brush(const Bounds& box, const std::string& material = "textures/floor");

/// A floor at z = 0, with a step of 16 from x = 100, a wall from x = 200, a pool at y = -300, an arch, and a
/// pillar that is sunk into the floor. The model "lift" stands at y = 200. The player starts over the origin.
std::string hall_map();
/// All below z = -32 is solid.
inline const std::string hall_proc = R"(mapProcFile003
model { "_area0" 1 { "textures/floor" 3 3
( 0 0 0 0 0 0 0 1 ) ( 0 64 0 0 1 0 0 1 ) ( 64 0 0 1 0 0 0 1 ) 0 1 2 } }
interAreaPortals { 1 0 }
nodes { 1 ( 0 0 1 32 ) -1 0 }
)";

/// A square of two triangles on the surface "Wall", which is red and has a UV map, and a quad on another.
std::string lwo();

}  // namespace urtext::testing::samples
