// The engines' own structs as columns, for the documents and the levels that hold them.
#pragma once

#include "urtext/formats/arrays.hpp"

namespace urtext::formats {

Arrays map_arrays(quake3::Bsp map, std::span<const quake3::Entity> entities);

Arrays geometry_arrays(idtech4::Geometry geometry);
Arrays world_arrays(idtech4::Proc world);
Arrays finished_arrays(idtech4::FinishedModels finished);
Arrays mesh_arrays(idtech4::Md5Mesh mesh);
Arrays animation_arrays(idtech4::Md5Anim animation);

}  // namespace urtext::formats
