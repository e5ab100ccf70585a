#include <set>

#include "level/cache/level_cache.hpp"
#include "level/pack_editor.hpp"
#include "support/quake3_models.hpp"

namespace urtext::testing {
namespace {

using level::RecordHeader;

struct Corruption {
    std::string what;
    std::string record;
    bool is_clean_miss = false;
};

std::vector<Corruption> corruptions_of(const std::string& good, const Hash128& other_kind,
                                       const std::string& other_owner) {
    const auto flipped = [&](std::size_t at) {
        return with_value_at(good, at, static_cast<char>(good[at] ^ 4));
    };
    const std::string payload = payload_of(good);
    return {
        {"truncated", good.substr(0, good.size() - 1)},
        {"truncated in its header", good.substr(0, 20)},
        {"truncated under its checksum", with_payload(good, payload.substr(0, payload.size() - 1))},
        {"bit flipped in its header", flipped(9)},
        {"bit flipped in its payload", flipped(sizeof(RecordHeader) + payload.size() / 2)},
        {"bit flipped in its end marker", flipped(good.size() - 1)},
        {"oversized",
         with_header(good, [](RecordHeader& header) { header.payload_bytes = UINT64_MAX - 99; })},
        {"bit flipped in its label", flipped(sizeof(RecordHeader) + payload.size() + 9)},
        {"content beyond its payload",
         with_header(good, [](RecordHeader& header) { header.content_bytes = header.payload_bytes + 1; })},
        {"wrong kind", with_header(good, [&](RecordHeader& header) { header.key.id = other_kind; })},
        {"wrong version", with_header(good, [](RecordHeader& header) { ++header.key.version; }), true},
        {"another release", with_header(good, [](RecordHeader& header) { ++header.build_hash; }), true},
        {"wrong owner", other_owner},
        {"trailing bytes", good + std::string(64, '\0')},
        {"trailing bytes under its checksum", with_payload(good, payload + '\0')}};
}

TEST(Corruption, OfEachKindOfRecordCostsOnlyThatRecord) {
    std::set<std::string> kinds;
    for (const auto& [engine, level] : {std::pair("quake3", "arena"),
                                        {"quake3", "armory"},
                                        {"idtech4", "one"},
                                        {"idtech4", "packed"},
                                        {"xna", "Models/Thing"}}) {
        SampleGame game(engine, true);
        if (std::string_view(level) == "armory") {
            game.files = armory_game();
            game.store();
        }
        game.level = level;
        const SampleGame::Outcome cold = game.visit();
        const GameFiles good = game.cache_files();
        const PackEditor pack(game);
        for (const level::ManifestEntry& entry : pack.entries()) {
            kinds.insert(entry.kind);
            const std::string other = pack.record(pack.entries()[&entry == pack.entries().data() ? 1 : 0]);
            for (const auto& [what, record, is_clean_miss] :
                 corruptions_of(pack.record(entry), level::asset_id({"sound"}, entry.name), other)) {
                SCOPED_TRACE(entry.kind + ' ' + entry.name + ": " + what);
                pack.replace(entry, record);
                const SampleGame::Outcome outcome = game.visit();
                EXPECT_EQ(outcome.digest, cold.digest);
                EXPECT_THAT(outcome.misses_by_name,
                            ElementsAre(::testing::Pair(entry.name, is_clean_miss ? "build" : "corrupt")));
                EXPECT_THAT((std::array{outcome.hits, outcome.misses, outcome.writes, outcome.corrupt}),
                            ElementsAre(cold.writes - 1, 1, 1, is_clean_miss ? 0 : 1));
#ifdef _WIN32
                // There the old pack was moved aside, since it was mapped. The cache waits an hour to clear
                // it.
                for (const auto& [name, content] : game.cache_files()) {
                    if (name.starts_with(".urtext-")) fs::remove(game.options.cache.folder / name);
                }
#endif
                EXPECT_TRUE(game.cache_files() == good);
            }
        }
    }
    EXPECT_THAT(kinds, ElementsAre("animation", "collision", "declaration", "finished", "image", "items",
                                   "map", "md3", "model", "script", "world", "xnb"));
}

TEST(Corruption, OfTheManifestRemovesIt) {
    SampleGame game("idtech4", false);
    SampleGame other("quake3", false);
    other.visit();
    const std::string digest = game.visit().digest;
    const GameFiles good = game.cache_files();
    const fs::path path = game.cache_file("manifest");
    std::vector<Corruption> all =
        corruptions_of(read_text(path), level::file_id(fs::path(path).replace_extension("pack")),
                       read_text(other.cache_file("manifest")));

    level::Manifest manifest;
    read_manifest(path, manifest);
    std::swap(manifest.entries.front(), manifest.entries.back());
    write_manifest(path, manifest);
    all.push_back({"out of order", read_text(path)});
    all.push_back({"empty", ""});
    for (const auto& [what, record, is_clean_miss] : all) {
        SCOPED_TRACE(what);
        game.scratch.write(platform::to_utf8(path), record);
        const SampleGame::Outcome outcome = game.visit();
        EXPECT_EQ(outcome.digest, digest);
        EXPECT_TRUE(!outcome.manifest_matched && outcome.manifest_removed && outcome.misses == 0);
        EXPECT_EQ(outcome.corrupt, is_clean_miss ? 0U : 1U);
        EXPECT_TRUE(game.cache_files() == good);
    }
}

TEST(Corruption, OfAWholePackIsAMiss) {
    const SampleGame game("quake3", true);
    const std::string digest = game.visit().digest;
    const fs::path path = game.cache_file("pack");
    const std::string good = read_text(path);
    for (const std::string& bad : {std::string(), good.substr(0, 200), good.substr(0, good.size() - 64),
                                   good + 'x', with_value_at(good, 150, 'x'), std::string(good.size(), '\0'),
                                   read_text(game.cache_file("manifest"))}) {
        game.scratch.write(platform::to_utf8(path), bad);
        const SampleGame::Outcome outcome = game.visit();
        EXPECT_TRUE(outcome.digest == digest && outcome.corrupt == 1 && outcome.hits == 0) << bad.size();
        EXPECT_THAT(outcome.misses_by_name, ::testing::Each(::testing::Pair(::testing::_, "corrupt")));
        EXPECT_TRUE(read_text(path) == good);
    }
}

}  // namespace
}  // namespace urtext::testing
