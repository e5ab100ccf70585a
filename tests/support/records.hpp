// Assets as the cache holds them.
#pragma once

#include "urtext/idtech4/level.hpp"
#include "urtext/level/detail/record.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::testing {

std::string record_of(const auto& asset) {
    level::detail::RecordWriter writer;
    writer.put(asset);
    std::string record;
    for (const Bytes piece : writer.pieces()) record += as_text(piece);
    return record;
}

/// As a RecordReader needs it.
Blob aligned_copy(std::string_view record);

// Each reads all that an index leads to, so that a sanitizer would see a bad one.
void use_all_of(const quake3::CollisionMap& map);
void use_all_of(const idtech4::Map& map);
void use_all_of(const idtech4::Proc& proc);
void use_all_of(const idtech4::Cm& cm);
void use_all_of(const idtech4::StaticModel& model);
void use_all_of(const idtech4::Md5Mesh& mesh);
void use_all_of(const idtech4::Md5Anim& anim);
void use_all_of(const idtech4::Md5r& md5r);

}  // namespace urtext::testing
