// Working through findings: groups, filters, baselines and a base game that is not mounted.
#include "check/support.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

std::string map_lacking(int count) {
    BspBuilder map = room();
    for (int i = 0; i < count; ++i) map.add_triangle(fmt::format("textures/base/{}", i));
    return map.file();
}

class Findings : public ::testing::Test {
protected:
    std::string store(const std::string& folder, const GameFiles& files) const {
        for (const auto& [name, content] : room_with(files))
            scratch.write(fmt::format("{}/{}", folder, name), content);
        return scratch / folder;
    }

    ScratchFolder scratch;
};

TEST_F(Findings, ABaseGameThatIsNotMountedIsToldOnce) {
    const GameFiles mod{{"maps/m.bsp", map_lacking(21)}, {"gfx/a.tga", "no"}};
    EXPECT_THAT(told(room_with(mod)),
                ElementsAre(coded("refused_image"), coded("base_game_missing", "21 files")));
    EXPECT_THAT(told(room_with({{"maps/m.bsp", map_lacking(20)}})), SizeIs(20));
    EXPECT_THAT(told(room_with({{"maps/m.bsp", map_lacking(21)}, {"default.cfg", ""}})), SizeIs(21));
    const std::string game = store("mod", mod);
    EXPECT_THAT(run_urtext({"check", game + "/maps/m.bsp"}).out, HasSubstr("[base_game_missing]"));
    EXPECT_THAT(split(run_urtext({"check", game, "--all", "--json"}).out, '\n'), SizeIs(22));
    EXPECT_THAT(split(run_urtext({"check", game, "--only", "missing_dependency", "--json"}).out, '\n'),
                SizeIs(21));
}

TEST_F(Findings, SoIsThatOfIdTech4) {
    std::string definitions;
    for (int i = 0; i < 21; ++i)
        definitions += fmt::format(R"(entityDef own{0} {{ "inherit" "base{0}" }} )", i);
    scratch.write("mod/def/a.def", definitions);
    const auto findings = [&] { return split(run_urtext({"check", scratch / "mod", "--json"}).out, '\n'); };
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("there is no script/doom_main.script")));
    scratch.write("mod/script/doom_main.script", "");
    EXPECT_THAT(findings(), ElementsAre(HasSubstr("there is no entityDef worldspawn")));
    scratch.write("mod/def/b.def", "entityDef worldspawn { }");
    EXPECT_THAT(findings(), SizeIs(21));
}

TEST_F(Findings, ThoseWithOneCauseAreOneGroup) {
    GameFiles maps;
    for (int i = 0; i < 6; ++i) maps[fmt::format("maps/{}.bsp", i)] = map_lacking(1);
    const std::string game = store("game", maps);
    const Outcome grouped = run_urtext({"check", game});
    EXPECT_THAT(split(grouped.out, '\n'),
                ElementsAre(HasSubstr("0.bsp: the game lacks"), HasSubstr("1.bsp"), HasSubstr("2.bsp"),
                            HasSubstr("3.bsp"), HasSubstr("2 more"), HasSubstr("[missing_dependency]")));
    EXPECT_THAT(grouped.err, HasSubstr("warnings: 6"));
    EXPECT_THAT(split(run_urtext({"check", game, "--all"}).out, '\n'), SizeIs(7));
    EXPECT_THAT(split(run_urtext({"check", game, "--json"}).out, '\n'), SizeIs(6));
}

TEST_F(Findings, CodesChooseWhatCounts) {
    const std::string game = store("game", {{"maps/m.bsp", map_lacking(1)}, {"gfx/a.tga", "no"}});
    EXPECT_THAT(run_urtext({"check", game, "--only", "refused_image"}).out,
                AllOf(HasSubstr("a.tga"), Not(HasSubstr("m.bsp"))));
    EXPECT_THAT(run_urtext({"check", game, "--ignore", "refused_image"}).out,
                AllOf(Not(HasSubstr("a.tga")), HasSubstr("m.bsp")));
    const Outcome none = run_urtext({"check", game, "--ignore", "refused_image,missing_dependency"});
    EXPECT_EQ(none.status, 0);
    EXPECT_THAT(none.err, HasSubstr("left out: 2"));
    EXPECT_EQ(run_urtext({"check", game, "--only", "refused"}).status, 2);
}

TEST_F(Findings, ABaselineLeavesWhatIsNewWhereverTheGameLies) {
    const std::string stage = "{\nmap $lightmap\nrgbGen \"caf\xe9\"\n";
    const std::string before = store(
        "before", {{"maps/m.bsp", map_lacking(1)}, {"scripts/a.shader", "\"\xe9\" {\n" + stage + "}\n}"}});
    const std::string baseline = scratch / "known.json";
    ASSERT_EQ(run_urtext({"check", before, "--json", "-o", baseline}).status, 1);
    EXPECT_EQ(run_urtext({"check", before, "--baseline", baseline}).status, 0);

    const GameFiles files = room_with({{"maps/m.bsp", map_lacking(1)},
                                       {"maps/new.bsp", map_lacking(1)},
                                       {"scripts/a.shader", "\n\n\"\xe9\" {\ncull nnoe\n" + stage + "}\n}"}});
    const std::string saved = scratch.write("saved.json", "\xef\xbb\xbf\r\n" + read_text(baseline));
    const Outcome after =
        run_urtext({"check", scratch.write("after.pk3", zip_of(files)), "--baseline", saved, "--json"});
    EXPECT_EQ(after.status, 1);
    EXPECT_THAT(split(after.out, '\n'), ElementsAre(HasSubstr("nnoe"), HasSubstr("new.bsp")));
}

TEST_F(Findings, ABadBaselineIsRefusedAndNeverReplaced) {
    const std::string game = store("game", {});
    const std::string text = scratch.write("text", "\nwarning: missing: a\n");
    const Outcome outcome = run_urtext({"check", game, "--baseline", text});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("text: line 2: expected a line of `urtext check --json`"));
    EXPECT_EQ(run_urtext({"check", game, "--baseline", scratch / "absent"}).status, 3);
    const std::string known = scratch.write("known", "\n");
    EXPECT_NE(run_urtext({"check", game, "--baseline", known, "--json", "-o", known}).status, 0);
    EXPECT_EQ(read_text(known), "\n");
}

TEST_F(Findings, TheDialectIsToldAndMustBeTheEngines) {
    const std::string game = store("game", {});
    EXPECT_THAT(run_urtext({"check", game}).err, HasSubstr("judged as ioquake3; --dialect"));
    EXPECT_THAT(run_urtext({"check", game, "--dialect", "quake3e"}).err, HasSubstr("judged as quake3e\n"));
    EXPECT_THAT(run_urtext({"check", own_data("cases/values/black.dds")}).err, HasSubstr("judged as doom3"));
    EXPECT_EQ(run_urtext({"check", game, "--dialect", "quake5"}).status, 2);
    EXPECT_EQ(run_urtext({"check", game, "--dialect", "quake4", "--engine", "quake3"}).status, 2);
}

TEST_F(Findings, AModIsNotToldOfTheSmallFaultsOfItsBase) {
    const std::string base =
        store("base", {{"scripts/a.shader", "textures/t/a {\ncull front\n{ map $lightmap }\n}"}});
    EXPECT_EQ(run_urtext({"check", base}).status, 1);
    EXPECT_EQ(run_urtext({"check", "--game", base,
                          scratch.write("mod.pk3", zip_of({{"maps/n.bsp", room().file()}}))})
                  .out,
              "");
}

TEST(Manual, ListsEveryCodeWithItsCure) {
    const std::string page = read_text(source_folder() / "docs/check.md");
    for (const CodeInfo& row : all_codes().subspan(1)) {
        ASSERT_NE(row.advice, "");
        const std::size_t start = page.find(fmt::format("\n| `{}` |", row.id));
        ASSERT_NE(start, std::string::npos) << row.id;
        const std::string line = page.substr(start + 1, page.find('\n', start + 1) - start);
        EXPECT_THAT(line, AllOf(HasSubstr(fmt::format("| {} |", name_of(row.kind))),
                                HasSubstr(fmt::format("| {} |", name_of(row.severity))),
                                HasSubstr(std::string(row.advice.substr(1)))))
            << row.id;
    }
}

}  // namespace
}  // namespace urtext::testing
