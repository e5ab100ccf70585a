#include "formats/zip_document.hpp"
#include "idtech4/search/pure.hpp"

namespace urtext::formats {
namespace {

struct Pk4File : ZipDocument {
    using ZipDocument::ZipDocument;

    Record summary() override {
        constexpr std::array purities{"never", "neutral", "always"};
        Record fields{
            {"entries", archive.members().size()},
            {"checksum", fmt::format("{:08x}", static_cast<std::uint32_t>(idtech4::pk4_checksum(archive)))},
            {"pure", purities.at(static_cast<std::size_t>(purity_of(*source, idtech4::Dialect::doom3)))}};
        const Result<Blob> settings = SearchPath({{source}}).read("addon.conf");
        fields.push_back({"addon", settings.has_value()});
        if (!settings) return fields;

        const idtech4::Addon addon =
            unwrap(idtech4::parse_addon(settings->bytes(), target.name + "(addon.conf)"));
        List dependencies;
        for (const std::int32_t checksum : addon.dependencies)
            dependencies.emplace_back(fmt::format("{:08x}", static_cast<std::uint32_t>(checksum)));
        List maps;
        for (const idtech4::Addon::MapDefinition& map : addon.maps) maps.emplace_back(map.path);
        fields.insert(fields.end(), {{"dependencies", std::move(dependencies)}, {"maps", std::move(maps)}});
        return fields;
    }
};

}  // namespace

extern const Format idtech4_pk4{"pk4", ".pk4", "idtech4", Category::archive, is_zip, open_as<Pk4File>};

}  // namespace urtext::formats
