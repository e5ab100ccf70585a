// Kinds of file that are known from players' and hosts' reports.
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/exchange_builder.hpp"
#include "support/idtech4_samples.hpp"
#include "support/process.hpp"
#include "support/puppet.hpp"
#include "support/table.hpp"
#include "support/xnb_builder.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;

TEST(InTheWild, IdTech4sTextsMayComeFromWindows) {
    const ScratchFolder folder;
    for (const auto& [name, text] : {std::pair("a.map", samples::map),
                                     {"a.proc", samples::proc},
                                     {"a.cm", samples::cm},
                                     {"a.md5mesh", samples::md5mesh},
                                     {"a.md5anim", samples::md5anim},
                                     {"a.md5r", samples::md5r},
                                     {"a.ase", samples::ase}}) {
        const Outcome plain = run_urtext({"report", folder.write(name, text)});
        ASSERT_EQ(plain.status, 0) << plain.err;
        std::string windows;
        for (const char c : text) windows += c == '\n' ? "\r\n" : std::string(1, c);
        EXPECT_EQ(run_urtext({"report", folder.write(name, windows)}).out, plain.out) << name;
    }
}

TEST(InTheWild, ALevelUnderAnotherExtensionIsExportedAllTheSame) {
    const ScratchFolder folder;
    const Outcome outcome =
        run_urtext({"export", folder.write("a.bak", samples::proc), "-o", folder / "a.glb"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(
        run_urtext({"export", folder.write("b.bak", sample_map().file()), "-o", folder / "b.glb"}).status, 0);
}

/// What `info` says of a file of each kind in the corpus's lists: its format, or the name in its refusal.
const std::map<std::string, std::string> formats_of_wild_kinds{{"af", "declarations"},
                                                               {"ase", "ase"},
                                                               {"cm", "cm"},
                                                               {"dds", "dds"},
                                                               {"def", "declarations"},
                                                               {"fx", "declarations"},
                                                               {"ibsp46", "quake3-map"},
                                                               {"jpg", "jpeg"},
                                                               {"lwo", "lwo"},
                                                               {"idtech4/map", "idtech4-map"},
                                                               {"md5anim", "md5anim"},
                                                               {"md5mesh", "md5mesh"},
                                                               {"mtr", "declarations"},
                                                               {"pk3", "pk3"},
                                                               {"pk4", "pk4"},
                                                               {"png", "png"},
                                                               {"proc", "proc"},
                                                               {"prt", "declarations"},
                                                               {"qvm", "qvm"},
                                                               {"shader", "quake3-materials"},
                                                               {"idtech4/skin", "declarations"},
                                                               {"quake3/skin", "quake3-skin"},
                                                               {"sndshd", "declarations"},
                                                               {"tga", "tga"}};
const std::map<std::string, std::string> refusals_of_wild_kinds{
    {"aas", "Quake 3's bots"},
    {"bsp29", "a Quake 1 map"},
    {"cfg", "a configuration"},
    {"efx", "reverb effects"},
    {"glm", "a Ghoul 2 model"},
    {"gui", "a GUI"},
    {"ibsp38", "a Quake 2 map"},
    {"quake3/map", "a Quake 3 source map"},
    {"mapx", "DarkRadiant's XML"},
    {"obj", "OBJ"},
    {"ogg", "an Ogg"},
    {"pfbx", "DarkRadiant's XML"},
    {"roq", "a RoQ video"},
    {"script", "a script"},
    {"wav", "a WAVE sound"},
    {"xd", "XData"},
    // These files are not what their names say.
    {"etmain/pak0.pk3", "a Git LFS pointer"},
    {"test/resources/tdm/textures/dds/not_a_dds.dds", "byte 0: header"}};

std::string expected_of(const std::map<std::string, std::string>& table, const std::string& engine,
                        const TableRow& row) {
    for (const std::string& key : {row.at("path"), engine + '/' + row.at("kind"), row.at("kind")}) {
        if (table.contains(key)) return table.at(key);
    }
    return {};
}

TEST(InTheWild, EachRealFileLoadsAsItsKindOrIsRefusedByName) {
    if (!corpus() || !external()) GTEST_SKIP() << "needs the corpus and the external tier";
    for (const std::string engine : {"quake3", "idtech4"}) {
        const std::vector<TableRow> rows = read_table(*corpus() / "wild" / (engine + ".tsv"));
        ASSERT_GT(rows.size(), 200U);
        for (const TableRow& row : rows) {
            const std::filesystem::path path =
                *external() / "wild" / engine / replaced(row.at("repo"), "/", "+") / row.at("path");
            const Outcome outcome = run_urtext({"info", "--json", path});
            const std::string refusal = expected_of(refusals_of_wild_kinds, engine, row);
            EXPECT_EQ(outcome.status, refusal.empty() ? 0 : 3) << outcome.err;
            if (refusal.empty()) {
                EXPECT_THAT(outcome.out,
                            HasSubstr(fmt::format(R"("format":"{}")",
                                                  expected_of(formats_of_wild_kinds, engine, row))));
            } else {
                EXPECT_THAT(outcome.err, HasSubstr(refusal)) << path;
            }
        }
    }
}

TEST(InTheWild, ALooseModuleWinsOverAPackedOneAndIsNamed) {
    Puppet puppet;
    const std::string packed =
        build_zip({{"maps/t.bsp", puppet.map.file()}, {"vm/qagame.qvm", puppet.module()}});
    puppet.folder.write("mod/a.pk3", packed);
    const auto play = [&] { return run_urtext({"play", "-", "--game", puppet.folder / "mod"}, "map t"); };
    EXPECT_THAT(play().err, HasSubstr("a.pk3(vm/qagame.qvm)"));
    puppet.call("Print", {"the loose one"});
    puppet.folder.write("mod/vm/qagame.qvm", puppet.module());
    EXPECT_THAT(play().err, HasSubstr("mod/vm/qagame.qvm"));
    EXPECT_THAT(play().out, HasSubstr("the loose one"));
}

// As after a jump pad whose target lies below it.
TEST(InTheWild, APlayerAtNanHangsNeitherVm) {
    std::vector<std::vector<std::string>> calls;
    for (const quake3::VmKind kind : both_vms) {
        const std::vector<float> lost{NAN, INFINITY, NAN};
        Puppet puppet;
        puppet.link_cube(1, {NAN, INFINITY, NAN});
        puppet.call("Trace", {Puppet::buffer, std::vector<float>{0, 0, 9}, 0, 0, lost, 1023, -1});
        puppet.call("EntitiesInBox", {lost, lost, Puppet::buffer, 9});
        puppet.call("PointContents", {lost, 1023});
        puppet.call("SnapVector", {lost});
        ASSERT_EQ(puppet.start(kind), "");
        calls.push_back(puppet.calls);
    }
    EXPECT_EQ(calls[0].size(), 4U);
    EXPECT_EQ(calls[0], calls[1]);
}

TEST(InTheWild, ATableOfPointsMayComeFromASpreadsheet) {
    EXPECT_EQ(
        run_urtext({"factorio", "eval", "--seed", "1", "x + y"}, "\uFEFFX\tY\tNote\r\n1.5\t2\ta\r\n\r\n").out,
        "3.5\n");
}

TEST(InTheWild, APositionMayLackItsName) {
    const ScratchFolder folder;
    const std::string text = "-1024.125000,2.000000,3.500000,0.000000,90.000000,0.000000";
    EXPECT_THAT(run_urtext({"info", "--json", folder.write("a.pos", text)}).out,
                HasSubstr(R"("loads":true,"values":[-1024.125,2.0,3.5,0.0,90.0,0.0],"name":"")"));
}

TEST(InTheWild, AnExchangeStringMayHaveNoControlsOrAModsWithALongName) {
    const std::string sample = sample_exchange_bytes();
    const std::size_t water = sample.find("\1\5water");
    const auto settings_with = [&](const std::string& controls) {
        const std::string text =
            exchange_text(sample.substr(0, water) + controls + sample.substr(water + 19));
        const Outcome outcome =
            run_urtext({"factorio", "eval", "--exchange", text, "control:water:size"}, "0 0");
        EXPECT_EQ(outcome.out, "1\n") << outcome.err;
        return run_urtext({"factorio", "decode", "-", "--json"}, text).out;
    };
    EXPECT_THAT(settings_with(std::string(1, '\0')), HasSubstr(R"("autoplace_controls":{})"));
    const std::string name(300, 'm');
    EXPECT_THAT(settings_with("\1\xff" + sized(name) + bytes_of(0.5f, 2.f, 3.f)),
                HasSubstr('"' + name + R"(":{"frequency":0.5,"size":2.0,"richness":3.0})"));
}

}  // namespace
}  // namespace urtext::testing
