#include "urtext/quake3/pk3.hpp"

#include "core/hash.hpp"
#include "formats/zip_document.hpp"

namespace urtext::formats {
namespace {

struct Pk3File : ZipDocument {
    using ZipDocument::ZipDocument;

    Record summary() override {
        Record fields{{"sha256", sha256(target.content.bytes())},
                      {"entries", archive.members().size()},
                      {"nonempty", std::ranges::count_if(archive.members(),
                                                         [](const auto& member) { return member.size > 0; })},
                      {"checksum", quake3::pk3_checksum(archive)}};
        // Three sample feeds, against which a port can check its own pure checksums.
        for (const std::int32_t feed : {0, 0x12345678, -1}) {
            fields.push_back({fmt::format("pure_feed_{}", feed), quake3::pure_checksum(archive, feed)});
        }
        return fields;
    }
};

}  // namespace

extern const Format quake3_pk3{"pk3", ".pk3", "quake3", Category::archive, is_zip, open_as<Pk3File>};

}  // namespace urtext::formats
