#include "urtext/quake3/bsp.hpp"

#include "core/array_builder.hpp"
#include "core/foreign_files.hpp"
#include "core/hash.hpp"
#include "core/reader.hpp"
#include "core/typed_text.hpp"
#include "quake3/dialects.hpp"
#include "quake3/map/lumps.hpp"
#include "quake3/plane.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_models = 256;
constexpr std::string_view funny_size = "MOD_LoadBmodel: funny lump size";

struct DiskPlane {
    Vec3 normal;
    float dist;
};

class LumpReader {
public:
    LumpReader(Bytes file, std::shared_ptr<const void> owner, Bsp& bsp)
        : file_(file), owner_(std::move(owner)), bsp_(bsp) {}

    Reader open(Lump lump) const {
        const Range extent = extent_of(bsp_, lump);
        if (extent.count == 0) return Reader({});
        if (extent.first < 0 || extent.count < 0 ||
            std::int64_t{extent.first} + extent.count > std::ssize(file_)) {
            malformed(header_entry(lump), "{} lump: found {} bytes at offset {}, but the file has {} bytes",
                      layout_of(lump).name, extent.count, extent.first, file_.size());
        }
        return Reader(file_.subspan(extent.first, extent.count), extent.first);
    }

    /// The two messages are the engine's errors for such a lump. Without one, the lump is accepted.
    template <Lump Which, class Record>
    void read(Array<Record>& records, std::string_view if_uneven, std::string_view if_empty = {}) {
        constexpr LumpLayout layout = layout_of(Which);
        static_assert(sizeof(Record) == layout.record_size);
        Reader reader = open(Which);
        if (reader.remaining() % sizeof(Record) != 0) {
            const std::string fault = fmt::format("{} lump: found {} bytes, expected a multiple of {}",
                                                  layout.name, reader.remaining(), sizeof(Record));
            if (!if_uneven.empty()) malformed(header_entry(Which), "{} ({})", if_uneven, fault);
            bsp_.warnings.push_back(
                {header_entry(Which), fault + "; the rest is ignored", Code::flawed_file});
        }
        if (reader.remaining() == 0 && !if_empty.empty()) {
            malformed(header_entry(Which), "{} (the {} lump is empty)", if_empty, layout.name);
        }
        records = as_array<Record>(reader.rest());
    }

    template <class Record>
    Array<Record> as_array(Bytes bytes) const {
        const std::size_t count = bytes.size() / sizeof(Record);
        if (count == 0) return {};
        if (owner_ && reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(Record) == 0)
            return {{reinterpret_cast<const Record*>(bytes.data()), count}, owner_};
        ArrayBuilder<Record> copy;
        std::memcpy(copy.extend(count).data(), bytes.data(), count * sizeof(Record));
        return copy.finish();
    }

    Place header_entry(Lump lump) const { return {bsp_.name, 8 + 8 * static_cast<std::size_t>(lump)}; }

private:
    Bytes file_;
    std::shared_ptr<const void> owner_;  // Null if the file may not be kept.
    Bsp& bsp_;
};

void read_header(Bytes file, Bsp& bsp) {
    refuse_misnamed(file);
    Reader header(file);
    if (const std::string_view magic = as_text(header.take(4, "magic")); magic != "IBSP") {
        malformed(at_byte(0), "magic: found {}, expected \"IBSP\"", quote(magic));
    }
    bsp.version = header.read<std::int32_t>("version");
    if (!dialect_by_map_version(bsp.version)) {
        fail(ErrorCode::unsupported, Code::other_version, at_byte(4),
             "CM_LoadMap: {} has wrong version number ({} should be {})",
             bsp.name.empty() ? "the map" : bsp.name, bsp.version, all_dialects()[0].last_map_version);
    }
    bsp.lumps = header.read<decltype(bsp.lumps)>("table of lumps");
}

void read_visibility(const LumpReader& lumps, Bsp& bsp) {
    Reader lump = lumps.open(Lump::visibility);
    if (lump.remaining() == 0) return;
    const Place place = at_byte(lump.offset());
    const auto clusters = lump.read<std::int32_t>("visibility: cluster count");
    const auto row_bytes = lump.read<std::int32_t>("visibility: bytes per row");
    if (clusters < 0 || std::int64_t{row_bytes} * 8 < clusters) {
        malformed(place, "visibility: found {} clusters in rows of {} bytes, expected a bit for each",
                  clusters, row_bytes);
    }
    bsp.visibility = {row_bytes, lumps.as_array<std::uint8_t>(
                                     lump.take(std::int64_t{clusters} * row_bytes, "visibility rows"))};
    bsp.cluster_count = clusters;
}

// In the engine's order, so that of two such faults the same one is reported.
void read_lumps(LumpReader lumps, Bsp& bsp) {
    lumps.read<Lump::shaders>(bsp.shaders, "CMod_LoadShaders: funny lump size", "Map with no shaders");
    lumps.read<Lump::leafs>(bsp.leafs, funny_size, "Map with no leafs");
    lumps.read<Lump::leaf_brushes>(bsp.leaf_brushes, funny_size);
    lumps.read<Lump::leaf_surfaces>(bsp.leaf_surfaces, funny_size);
    Array<DiskPlane> planes;
    lumps.read<Lump::planes>(planes, funny_size, "Map with no planes");
    bsp.planes =
        transformed(planes, [](const DiskPlane& plane) { return make_plane(plane.normal, plane.dist); });
    lumps.read<Lump::brush_sides>(bsp.brush_sides, funny_size);
    lumps.read<Lump::brushes>(bsp.brushes, funny_size);
    lumps.read<Lump::models>(bsp.models, "CMod_LoadSubmodels: funny lump size", "Map with no models");
    if (bsp.models.size() > most_models) {
        fail(ErrorCode::malformed, Code::map_too_large, lumps.header_entry(Lump::models),
             "MAX_SUBMODELS exceeded (found {} models, expected at most {})", bsp.models.size(), most_models);
    }
    lumps.read<Lump::nodes>(bsp.nodes, funny_size, "Map has no nodes");
    const std::string_view entities = as_text(lumps.open(Lump::entities).rest());
    bsp.entity_text = entities.substr(0, entities.find('\0'));
    read_visibility(lumps, bsp);
    lumps.read<Lump::surfaces>(bsp.surfaces, funny_size);
    lumps.read<Lump::vertices>(bsp.vertices, funny_size);

    lumps.read<Lump::indices>(bsp.indices, "LoadMap: funny lump size");
    lumps.read<Lump::fogs>(bsp.fogs, "LoadMap: funny lump size");
    lumps.read<Lump::lightmaps>(bsp.lightmaps, {});
    lumps.read<Lump::light_grid>(bsp.light_grid, {});
}

}  // namespace

Bsp read_bsp(Bytes file, std::string_view name, std::shared_ptr<const void> owner) {
    Bsp bsp;
    bsp.name = name;
    read_header(file, bsp);
    read_lumps({file, std::move(owner), bsp}, bsp);
    check_references(bsp);
    return bsp;
}

Result<Bsp> parse_bsp(Bytes file, std::string_view name) {
    return guarded(name, [&] { return read_bsp(file, name, nullptr); });
}

std::int32_t map_checksum(Bytes file) {
    return static_cast<std::int32_t>(block_checksum(file));
}

}  // namespace urtext::quake3
