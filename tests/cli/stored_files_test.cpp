// What users may have stored with each release. The files under tests/data/stored are never edited.
#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

std::string stored(const std::string& name) {
    return own_data("stored/0.1/" + name);
}

TEST(StoredFiles, AScenarioPlays) {
    const Outcome outcome = run_urtext({"play", stored("all.scenario"), "--game", baseoa(), "--module",
                                        openarena_native_module(), "--json"});
    EXPECT_THAT(outcome.out, HasSubstr(R"({"frames":20,"expectations":5,"failures":0})")) << outcome.err;
}

TEST(StoredFiles, ASchemaReadsItsLevel) {
    XnbBuilder builder;
    std::string level = builder.id("Game.LevelReader") + bytes_of('\0', '\0', '\2', 3);
    level += builder.id("ListReader`1[[Game.Spawn]]") + bytes_of(1, 1.f, 2.f, 90.f, true, 60);
    level +=
        std::string(3, '\0') + builder.id("ExternalReferenceReader") + counted("sky") + '\0' + counted("end");
    const ScratchFolder folder;
    const Outcome outcome = run_urtext({"export", folder.write("a.xnb", builder.file(level)), "--schema",
                                        stored("all.schema"), "-o", folder / "a.json"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    for (const char* field :
         {R"("Sky": 2)", R"("Least": 3)", R"("Angle": 90)", R"("TimeLimit": 60)", R"("Note": "end")"})
        EXPECT_THAT(read_text(folder / "a.json"), HasSubstr(field));
}

TEST(StoredFiles, AnUnpackedAssetIsPacked) {
    using namespace std::string_literals;
    const Outcome outcome = run_urtext({"xnb", "pack", own_data("stored/0.2/all.json"), "-o", "-"});
    const std::string sound =
        sized(bytes_of(0x10001, 8000, 16000, 0x100002)) + sized("\1\0\xfe\xff"s) + bytes_of(0, 2, 9);
    const std::string objects =
        "\1\1\2\3\1\xff" +
        bytes_of(0xffc00000U, 0xff800000U, false, '\4', 1, 7, '\5', 1.5f, -0.f, '\6', 2, 1, 2) + "\3\4\1\7" +
        bytes_of(0, 1, 1, 1) + sized("\x80\x32\0\x80"s) + '\x08' + sound + '\2' + counted("é");
    EXPECT_THAT(outcome.out, AllOf(::testing::StartsWith("XNBw\5\1"),
                                   ::testing::EndsWith("SoundEffectReader" + bytes_of(0) + objects)))
        << outcome.err;
}

TEST(StoredFiles, AReportIsCompared) {
    const auto status_against = [](const std::string& bone) {
        return run_urtext({"compare", stored("triangle.report"), "-"},
                          R"(MODEL asset=Thing name="a \"b\"" tag="")"
                          "\n" +
                              bone + "\nTEXTURE2D width=4")
            .status;
    };
    EXPECT_EQ(status_against("BONE index=0 m=1,0,2e-3,-1e30"), 0);
    EXPECT_EQ(status_against("BONE index=1 m=1,0,2e-3,-1e30"), 1);
}

TEST(StoredFiles, AssemblyAndNoiseDefinitionsGiveTheirValues) {
    const ScratchFolder folder;
    const Outcome assembly = run_urtext({"qvm", "asm", stored("all.s"), "-o", folder / "a.qvm"});
    EXPECT_THAT(run_urtext({"qvm", "call", folder / "a.qvm", "0", "21", "--json"}).out,
                HasSubstr(R"("result":43,)"))
        << assembly.err;
    EXPECT_EQ(run_urtext({"factorio", "eval", "--seed", "1", "--definitions", stored("all.noise"), "answer"},
                         "390 0")
                  .out,
              "32\n");
}

}  // namespace
}  // namespace urtext::testing
