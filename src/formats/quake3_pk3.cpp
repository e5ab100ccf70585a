#include <algorithm>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "formats/reports.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::formats {
namespace {

Summary summarise_pk3(const Target& target) {
    const Archive pk3 = unwrap(Archive::parse(target.content, target.name));
    Record fields{{"sha256", sha256(target.content.bytes())},
                  {"entries", pk3.members().size()},
                  {"nonempty",
                   std::ranges::count_if(pk3.members(), [](const auto& member) { return member.size > 0; })},
                  {"checksum", quake3::pk3_checksum(pk3)}};
    // Three sample feeds, against which a port can check its own pure checksums.
    for (const std::int32_t feed : {0, 0x12345678, -1}) {
        fields.push_back({fmt::format("pure_feed_{}", feed), quake3::pure_checksum(pk3, feed)});
    }
    return {std::move(fields)};
}

}  // namespace

const Format quake3_pk3{"pk3", ".pk3", is_zip, summarise_pk3, report_archive};

}  // namespace urtext::formats
