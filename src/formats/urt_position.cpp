#include "core/failure.hpp"
#include "formats/format.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::formats {
namespace {

Summary summarise_position(const Target& target) {
    return {to_record(unwrap(quake3::urt::parse_position_file(target.content.bytes(), target.name)))};
}

}  // namespace

const Format urt_position{"urt-position", ".pos", nullptr, summarise_position};

}  // namespace urtext::formats
