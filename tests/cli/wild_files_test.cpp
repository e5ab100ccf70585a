// Kinds of file that are known from players' and hosts' reports.
#include <cmath>

#include <gmock/gmock.h>

#include "support/exchange_builder.hpp"
#include "support/idtech4_samples.hpp"
#include "support/process.hpp"
#include "support/puppet.hpp"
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
