// Schemas from assemblies that Mono's compiler builds from tests/data/xna.
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/results.hpp"
#include "support/xna_samples.hpp"
#include "urtext/xna/game_types.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

class AssemblySchemas : public ::testing::Test, protected Desk {
protected:
    void SetUp() override {
        ASSERT_EQ(run("cp '" + own_data("xna").string() + "'/*.cs . && chmod u+w *.cs").status, 0);
    }

    /// `more` may name a second source, or another option.
    void compile(const std::string& name, const std::string& runtime = "Microsoft.Xna.Framework",
                 const std::string& more = {}) const {
        const std::string mcs = "mcs -warnaserror -t:library ";
        const Outcome outcome = run(mcs + "Framework.cs -out:" + runtime + ".dll && " + mcs +
                                    "-r:" + runtime + ".dll " + name + ".cs " + more);
        ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    }

    std::string schema_of(const std::string& assemblies) const {
        const Outcome outcome = run("urtext xnb schema " + assemblies);
        EXPECT_EQ(outcome.err, "");
        return outcome.out;
    }

    /// Without its comments, and in one order and spelling.
    static std::string normal(const std::string& schema) {
        xna::GameTypes types;
        value_of(types.add_schema(schema));
        return types.schema();
    }

    static std::string docks() {
        XnbBuilder builder;
        return builder.file(builder.id(reflective_reader("Game.Level")) + builder.text("Docks") +
                            bytes_of('\2', '\0', false));
    }
};

TEST_F(AssemblySchemas, OfMicrosoftsSampleTypesAreTheHandWrittenOnes) {
    compile("Samples");
    EXPECT_EQ(schema_of("Samples.dll"), normal(read_text(source_folder() / "examples/xna/samples.schema")));
    if (!corpus()) return;
    for (const std::string& assembly :
         {std::string("Samples.dll"),
          "'" + (source_folder() / "examples/xna/samples.schema").string() + "'"}) {
        const Outcome outcome =
            run("urtext export '" + (*corpus() / "xna/particles").string() + "' -o out --schema " + assembly);
        EXPECT_EQ(outcome.err, "") << "the second run must find the files that it would write";
    }
    EXPECT_THAT(read("out/FireSettings.json"), HasSubstr(R"("MaxParticles": 2400)"));
}

TEST_F(AssemblySchemas, FollowEachRule) {
    const std::string expected = normal(read_text(own_data("xna/Rules.schema")));
    EXPECT_EQ(normal(schema_of("'" + own_data("xna/Rules.dll").string() + "'")), expected);
    for (const std::string options : {"", "-platform:x64 -optimize"}) {
        compile("Rules", "Microsoft.Xna.Framework", options);
        EXPECT_EQ(normal(schema_of("Rules.dll")), expected);
    }
    EXPECT_THAT(schema_of("Rules.dll"),
                HasSubstr("# Rules.Door: it has a hand-written reader, Rules.DoorReader.\n"));
}

TEST_F(AssemblySchemas, FollowTheRuntimeThatTheGameIsFor) {
    compile("Rules", "MonoGame.Framework");
    EXPECT_THAT(schema_of("Rules.dll"),
                HasSubstr("class Rules.Disputed {\n    int HiddenSetter\n    int markedReadOnly\n}"));
    compile("Rules", "FNA");
    EXPECT_THAT(schema_of("Rules.dll"), HasSubstr("class Rules.Disputed {\n    int markedReadOnly\n}"));
}

TEST_F(AssemblySchemas, ABaseMayLieInAnotherAssembly) {
    write("Mod.cs", "public class Cave : Game.Level { public int Depth; }");
    compile("Game");
    compile("Mod", "Microsoft.Xna.Framework", "-r:Game.dll");
    EXPECT_THAT(schema_of("Mod.dll"),
                HasSubstr("# Game.Level: the assembly that declares it was not given.\nextern class "
                          "Game.Level\nclass Cave : Game.Level {"));
    XnbBuilder builder;
    write("Content/Cave.xnb", builder.file(builder.id("ReflectiveReader`1[[Cave, Mod]]") +
                                           bytes_of('\0', '\2', '\0', false, 90)));
    EXPECT_EQ(run("urtext export Content/Cave.xnb -o a.json").err, "");
    EXPECT_THAT(read("a.json"), HasSubstr("\"TimeLimit\": null,\n  \"Depth\": 90"));
    EXPECT_THAT(run("rm Game.dll && urtext export Content/Cave.xnb -o a.json").err,
                HasSubstr("the type Game.Level is laid out; the assembly that declares it was not given"));
}

TEST_F(AssemblySchemas, WideIndicesAreRead) {
    std::string source =
        "public class Last { [Microsoft.Xna.Framework.Content.ContentSerializer] internal int Kept = 1; } "
        "public enum Many {";
    for (int i = 0; i < 70'000; ++i) source += "Constant" + std::to_string(i) + ',';
    write("Large.cs", source + '}');
    compile("Large");
    EXPECT_THAT(schema_of("Large.dll"),
                AllOf(HasSubstr("class Last {\n    int Kept\n}"), HasSubstr("Constant69999 = 69999,\n}")));
}

TEST_F(AssemblySchemas, AreFoundBesideContentUnasked) {
    const std::string assembly = read_text(own_data("xna/Game.dll"));
    const GameFiles game{{"bin/Content/Levels/Docks.xnb", docks()},
                         {"bin/Game.exe", "MZ native"},
                         {"bin/Game.dll", assembly},
                         {"bin/Other.dll", assembly.substr(0, 1500)}};
    write_all("g", game);
    write("g.zip", zip_of(game));
    for (const std::string target :
         {"--game g/bin/Content Levels/Docks", "--game g/bin Content/Levels/Docks",
          "--game g.zip bin/Content/Levels/Docks", "g/bin/Content/Levels/Docks.xnb", "g"}) {
        EXPECT_EQ(
            run("rm -rf out && urtext xnb unpack " + target + " -o out && grep -rq '\"Sky\": \"Fog\"' out")
                .status,
            0)
            << target;
    }
    EXPECT_EQ(run("urtext check g/bin/Content && urtext load --game g/bin/Content Levels/Docks").status, 0);
    EXPECT_THAT(run("urtext info --game g/bin/Content Levels/Docks -o g/bin/Game.dll").err,
                HasSubstr("not replaced: it is an input"));
    EXPECT_EQ(
        run("rm g/bin/Other.dll && mv g/bin/Game.dll g/bin/Merged.exe && urtext export g/bin/Content -o out2")
            .status,
        0);
}

TEST_F(AssemblySchemas, ASchemaWinsAndAStaleAssemblyIsAnError) {
    write("Game.dll", read_text(own_data("xna/Game.dll")));
    const std::string longer = docks() + "more";
    write("Content/Docks.xnb", with_value_at(longer, 6, static_cast<int>(longer.size())));
    EXPECT_THAT(run("urtext export Content/Docks.xnb -o a.json").err,
                HasSubstr("4 bytes follow the last object; if this file's Game.Level is not laid out as its "
                          "assembly says"));
    write("my.schema",
          "class Game.Level { string Title; Weather Sky; object Spawns; int? TimeLimit; int More }");
    EXPECT_EQ(run("urtext export Content/Docks.xnb -o a.json --schema my.schema --schema Game.dll").err, "");
}

TEST_F(AssemblySchemas, OtherFilesAreRefusedByName) {
    std::string native = read_text(own_data("xna/Game.dll"));
    // The address of its CLI header.
    write("native.exe", with_value_at(native, 0x168, 0));
    EXPECT_THAT(run("urtext xnb schema native.exe").err, HasSubstr("native.exe: this is a native program"));
    EXPECT_THAT(run("urtext xnb schema Game.cs").err, HasSubstr("Game.cs: byte 0: signature"));
}

TEST(PublicGames, LoadTheirOwnTypesFromTheirOwnAssemblies) {
    if (!external() || !exists(*external() / "games")) GTEST_SKIP() << "needs games/ in the external tier";
    const Desk desk;
    const auto unpacked = [&](const std::string& content, const std::string& asset) {
        const std::string game = "'" + (*external() / "games" / content).string() + "'";
        const Outcome outcome = desk.run("rm -rf out && urtext check " + game +
                                         " && urtext xnb unpack --game " + game + " '*' -o out");
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
        return desk.read("out/" + asset + ".json");
    };
    // As in the XML files that they were built from.
    EXPECT_THAT(unpacked("jrs1498+IsometricProject/IsometricProject/IsometricProject/bin/x86/Debug/Content",
                         "ReferenceData/tiletypes"),
                HasSubstr("\"ReferenceID\": 1,\n      \"TextureName\": \"rocktile\""));
    EXPECT_THAT(unpacked("wousst+simusurveyx/SimuSurvey360/bin/x86/Debug/Content", "ExplosionSettings"),
                HasSubstr("\"TextureName\": \"explosion\",\n    \"MaxParticles\": 100"));
}

}  // namespace
}  // namespace urtext::testing
