#include "core/failure.hpp"
#include "formats/reports.hpp"
#include "idtech4/search/pure.hpp"
#include "urtext/idtech4/pk4.hpp"

namespace urtext::formats {
namespace {

Summary summarise_pk4(const Target& target) {
    const SourcePtr pk4 = unwrap(zip_source(target.content, target.name));
    constexpr std::array purities{"never", "neutral", "always"};
    Record fields{{"entries", pk4->archive()->members().size()},
                  {"checksum",
                   fmt::format("{:08x}", static_cast<std::uint32_t>(idtech4::pk4_checksum(*pk4->archive())))},
                  {"pure", purities.at(static_cast<std::size_t>(purity_of(*pk4, idtech4::Dialect::doom3)))}};
    const Result<Blob> settings = SearchPath({{pk4}}).read("addon.conf");
    fields.push_back({"addon", settings.has_value()});
    if (!settings) return {std::move(fields)};

    const idtech4::Addon addon =
        unwrap(idtech4::parse_addon(settings->bytes(), target.name + "(addon.conf)"));
    List dependencies;
    for (const std::int32_t checksum : addon.dependencies)
        dependencies.emplace_back(fmt::format("{:08x}", static_cast<std::uint32_t>(checksum)));
    List maps;
    for (const idtech4::Addon::MapDefinition& map : addon.maps) maps.emplace_back(map.path);
    fields.insert(fields.end(), {{"dependencies", std::move(dependencies)}, {"maps", std::move(maps)}});
    return {std::move(fields)};
}

}  // namespace

const Format idtech4_pk4{"pk4", ".pk4", is_zip, summarise_pk4, report_archive};

}  // namespace urtext::formats
