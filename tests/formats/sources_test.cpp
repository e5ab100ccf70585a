// A game gives the same answers wherever its files come from.
#include <atomic>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/idtech4_samples.hpp"
#include "support/results.hpp"
#include "urtext/check/check.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/formats/export.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

std::map<std::string, Blob> blobs_of(const GameFiles& files) {
    std::map<std::string, Blob> blobs;
    for (const auto& [name, content] : files) blobs[name] = Blob({content.begin(), content.end()});
    return blobs;
}

SourcePtr copy_in_memory(const fs::path& folder) {
    std::map<std::string, Blob> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(folder)] = value_of(read_file(entry.path()));
    }
    return memory_source(std::move(files), folder);
}

struct Answers {
    std::string digest, findings, glb;
};

Answers answers_of(const Game& game, const std::string& level, const std::string& checked) {
    Answers answers{
        value_of(load_level(game, level, {.cache = level::CacheOptions{.enabled = false}, .jobs = 1}))
            .generation.digest()};
    for (const check::Finding& finding :
         value_of(check::check_game(game, {.glob = checked, .jobs = 1})).findings)
        answers.findings += to_json(to_record(finding)) + '\n';
    answers.glb =
        value_of(export_target(value_of(game.open(level)), {.extension = ".glb", .scene = {.jobs = 1}}))
            .files.at(0)
            .content.text();
    return answers;
}

// The calls of exists() mark each part for the test that traces this one.
void expect_same_from_memory(const fs::path& folder, const std::string& level,
                             const std::string& checked = "*") {
    const SourcePtr memory = copy_in_memory(folder);
    EXPECT_FALSE(fs::exists("mark-disk"));
    const Answers from_disk = answers_of(value_of(Game::mount(std::array{folder})), level, checked);
    EXPECT_FALSE(fs::exists("mark-memory"));
    const Answers from_memory = answers_of(value_of(Game::from_sources({memory})), level, checked);
    EXPECT_FALSE(fs::exists("mark-end"));
    EXPECT_EQ(from_memory.digest, from_disk.digest);
    EXPECT_EQ(from_memory.findings, from_disk.findings);
    EXPECT_NE(from_disk.findings, "");
    EXPECT_TRUE(from_memory.glb == from_disk.glb && from_disk.glb.starts_with("glTF"));
}

TEST(FromMemory, OpenArenaIsAsFromDisk) {
    expect_same_from_memory(baseoa(), "oa_dm1", "maps/oa_dm*");
}

TEST(FromMemory, ADoom3LevelIsAsFromDisk) {
    GameFiles files = sample_idtech4_game();
    files.erase("guides/all.guide");
    files.erase("maps/packed.MD5RProc");
    files["materials/all.mtr"] = "textures/floor { diffusemap textures/stone }";
    const Desk desk;
    desk.write("base/pak0.pk4", zip_of(files));
    desk.write("base/Textures/Stone.tga", files.at("textures/wood.tga"));
    expect_same_from_memory(desk / "base", "one");
}

TEST(FromMemory, AnXnaModelIsAsFromDisk) {
    const Desk desk;
    desk.write_all("Content", sample_xna_game());
    desk.write("Content/broken.xnb", "XNB");
    expect_same_from_memory(desk / "Content", "models/thing");
}

TEST(Sources, ALevelOfAnotherEngineLoadsByItsOwn) {
    const auto digest_in = [](const char* engine) {
        const Game game = value_of(
            Game::from_sources({memory_source(blobs_of(sample_idtech4_game()))}, {.engine = engine}));
        return value_of(load_level(game, "maps/one.proc", {.cache = level::CacheOptions{.enabled = false}}))
            .generation.digest();
    };
    EXPECT_EQ(digest_in("quake3"), digest_in("idtech4"));
    EXPECT_EQ(digest_in("xna"), digest_in("idtech4"));
}

TEST(Sources, AGameInMemoryTouchesNoFile) {
    const Outcome traced =
        run_program({"strace", "-f", "-e", "trace=%file,getcwd", "-E", "ASAN_OPTIONS=detect_leaks=0",
                     fs::read_symlink("/proc/self/exe"), "--gtest_filter=FromMemory.*"});
    ASSERT_EQ(traced.status, 0) << traced.out;
    const auto calls_after = [&](const char* mark) {
        std::vector<std::ptrdiff_t> counts;
        for (std::size_t at = traced.err.find(mark); at != std::string::npos;
             at = traced.err.find(mark, at + 1)) {
            const std::size_t start = traced.err.find('\n', at) + 1;
            counts.push_back(
                std::ranges::count(traced.err.substr(start, traced.err.find("mark-", start) - start), '\n'));
        }
        return counts;
    };
    EXPECT_THAT(calls_after("mark-memory"), ::testing::ElementsAre(0, 0, 0));
    EXPECT_THAT(calls_after("mark-disk"), ::testing::Each(::testing::Gt(10)));
}

TEST(Sources, AGameInMemoryTakesNoWordForAPath) {
    const Desk desk;
    const std::string secret = desk.write("secret.cfg", "password");
    for (const std::vector<SourcePtr>& sources : {std::vector<SourcePtr>(), {memory_source({})}}) {
        const Game game = value_of(Game::from_sources(sources));
        EXPECT_THAT(error_of(game.open(secret)), HasSubstr("not found in the game"));
        EXPECT_THAT(error_of(game.resolve(secret, {.bare_paths = true})), HasSubstr("not found in the game"));
        EXPECT_THAT(error_of(load_level(game, secret)), HasSubstr("not found in the game"));
    }
}

TEST(Sources, TheEnginesOrderHoldsInMemory) {
    const SourcePtr folder = memory_source(blobs_of({{"a.pk3", zip_of({{"x", "a"}})},
                                                     {"b.pk3dir/x", "b"},
                                                     {"c.pk3", zip_of({{"X", "c"}})},
                                                     {"x", "loose"}}),
                                           "baseq3");
    const SourcePtr mod = value_of(zip_source(blobs_of({{"", zip_of({{"x", "mod"}})}}).at(""), "mod.pk3"));
    std::vector<std::string> places;
    for (const FoundFile& copy : value_of(quake3::mount({folder, mod})).find_all("x"))
        places.push_back(fmt::format("{} {}", location(copy), value_of(read_file(copy)).text()));
    EXPECT_THAT(places, ::testing::ElementsAre("mod.pk3(x) mod", "baseq3/x loose", "baseq3/c.pk3(X) c",
                                               "baseq3/b.pk3dir/x b", "baseq3/a.pk3(x) a"));
}

TEST(Sources, AZipAndFilesInMemoryListTheirFolders) {
    const GameFiles files{{"a/b/c", "1"}, {"a/b.txt", "22"}, {"a/b/d", ""}, {"a-b", ""}};
    for (const SourcePtr& source : {memory_source(blobs_of(files)),
                                    value_of(zip_source(blobs_of({{"", zip_of(files)}}).at(""), "z"))}) {
        EXPECT_THAT(value_of(source->list("")), ::testing::UnorderedElementsAre("a", "a-b"));
        EXPECT_THAT(value_of(source->list("a")), ::testing::UnorderedElementsAre("b", "b.txt"));
        EXPECT_EQ(value_of(source->stat("a/b"))->kind, Entry::Kind::folder);
        EXPECT_EQ(value_of(source->stat("a/b.txt"))->size, 2);
        EXPECT_FALSE(value_of(source->stat("a/c")));
        EXPECT_EQ(value_of(source->read("a/b/c")).text(), "1");
        EXPECT_FALSE(source->read("a/b"));
    }
}

/// A host's own file system, which counts the reads of one file and may refuse a folder.
struct HostFiles : Source {
    explicit HostFiles(const GameFiles& files) : Source("host"), inner(memory_source(blobs_of(files))) {}

    Result<std::optional<Entry>> stat(std::string_view name) const override {
        if (!closed.empty() && name.starts_with(closed + '/')) return refusal();
        return inner->stat(name);
    }
    Result<std::vector<std::string>> list(std::string_view folder) const override {
        if (!closed.empty() && folder == closed) return refusal();
        return inner->list(folder);
    }
    Result<Blob> read(std::string_view name) const override {
        if (name == counted) ++reads;
        return inner->read(name);
    }
    tl::unexpected<Error> refusal() const {
        return tl::unexpected(Error{ErrorCode::io, Place{closed}, "offline"});
    }

    SourcePtr inner;
    std::string counted, closed;
    mutable std::atomic<int> reads = 0;
};

TEST(Sources, AGamesIndexIsBuiltOnce) {
    for (const auto& [files, script, targets] :
         {std::tuple(sample_quake3_game(), "scripts/all.shader", std::vector{"arena", "arena"}),
          std::tuple(sample_idtech4_game(), "materials/all.mtr",
                     std::vector{"one", "models/crate.ase", "models/arm.md5mesh", "maps/one.cm"})}) {
        const auto host = std::make_shared<HostFiles>(files);
        host->counted = script;
        const Game game = value_of(Game::from_sources({host}));
        Warnings warnings;
        for (const char* name : targets) {
            value_of(export_target(value_of(game.open(name))));
            value_of(check::check_target(value_of(game.open(name))));
            value_of(game.dependencies(name, warnings));
        }
        EXPECT_FALSE(game.which("textures/glow", warnings).empty() &&
                     game.which("models/crate", warnings).empty());
        EXPECT_EQ(host->reads, 1) << script;
    }
}

TEST(Sources, AFolderThatCannotBeReadIsNeverTakenForEmpty) {
    for (const auto& [files, level, folders] :
         {std::tuple(sample_quake3_game(), "arena", std::vector{"maps", "scripts", "textures"}),
          std::tuple(sample_idtech4_game(), "one",
                     std::vector{"maps", "materials", "textures", "models", "guides"})}) {
        for (const char* folder : folders) {
            SCOPED_TRACE(fmt::format("{} {}", level, folder));
            const auto host = std::make_shared<HostFiles>(files);
            host->closed = folder;
            const Game game = value_of(Game::from_sources({host}));
            EXPECT_THAT(error_of(load_level(game, level, {.cache = level::CacheOptions{.enabled = false}})),
                        HasSubstr("offline"));
            EXPECT_THAT(error_of(game.open(level).and_then(
                            [](const Target& target) { return export_target(target); })),
                        HasSubstr("offline"));
            Warnings warnings;
            EXPECT_THAT(error_of(game.dependencies(level, warnings)), HasSubstr("offline"));
            EXPECT_THAT(value_of(check::check_game(game)).findings,
                        ::testing::Contains(::testing::Field(&check::Finding::code, Code::unreadable)));
        }
    }
}

// Under AddressSanitizer each of these would read freed memory if it were a view.
TEST(Sources, WhatIsFoundOutlivesItsGame) {
    const auto mounted = [](const GameFiles& files) {
        return value_of(Game::from_sources({memory_source(blobs_of({{"a.pk4", zip_of(files)}}))}));
    };
    const FoundFile file = value_of(mounted({{"a", "content"}}).find("a"));
    EXPECT_EQ(value_of(read_file(file)).text(), "content");
    for (const Mount& mount : mounted({}).files().mounts())
        EXPECT_THAT(mount.source->name(), ::testing::StartsWith("memory"));
    std::vector<std::string> places;
    for (const idtech4::Declaration& declaration :
         idtech4::Declarations(mounted({{"def/a.def", "entityDef a {}"}}).files()).all())
        places.push_back(location(*declaration.file));
    EXPECT_THAT(places, ::testing::ElementsAre("memory/a.pk4(def/a.def)"));
}

}  // namespace
}  // namespace urtext::testing
