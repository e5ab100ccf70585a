#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/folders.hpp"
#include "support/process.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

TEST(UrtVerbs, UserinfoTellsAnEmptyHitFromAMiss) {
    EXPECT_EQ(run_urtext({"urt", "userinfo", R"(\a\\b\2)", "A", "c", "--json"}).out,
              "{\"key\":\"A\",\"found\":true,\"value\":\"\",\"selector\":1}\n{\"key\":\"c\",\"found\":false,"
              "\"value\":\"\",\"selector\":0}\n");
}

TEST(UrtVerbs, ScanShowsWhatIsStored) {
    EXPECT_EQ(
        json::parse(run_urtext({"urt", "scan", "%f,%i,%i", "-1.5,-2,3", "--json"}).out),
        json::parse(R"({"result":-1,"stored":[-1.5,0],"bits":["bfc00000","00000000"],"unread":"-2,3"})"));
    EXPECT_EQ(json::parse(run_urtext({"urt", "scan", "%i", "", "--json"}).out).at("result"), 0);
    const Outcome unknown = run_urtext({"urt", "scan", "%f", "1E3"});
    EXPECT_EQ(unknown.status, 3);
    EXPECT_THAT(unknown.err, HasSubstr("unsupported: field 1 has an upper-case E"));
}

TEST(UrtVerbs, SessionShowsWhatAShortOnePicksUp) {
    const Outcome partial = run_urtext({"urt", "session", "2,10,-20", "--before", "6,7,8,9", "--stack",
                                        "1,0,-1,1", "--ignore", "x,9,", "--team-conditions", "--json"});
    EXPECT_EQ(partial.status, 1);
    const json record = json::parse(partial.out);
    EXPECT_EQ(record.at("session"), json::parse("[2,10,0,8,9,1,0,0,1]"));
    EXPECT_EQ(record.at("ignored"), json::parse("[0,9]"));
    EXPECT_THAT(record.at("problem").get<std::string>(), HasSubstr("stops in integer 3"));
    EXPECT_EQ(run_urtext({"urt", "session", "1,10,20,30,40,1,0,5,1"}).status, 0);
    EXPECT_EQ(run_urtext({"urt", "session", "1", "--stack", "1,2"}).status, 2);
}

class UrtPosition : public ::testing::Test {
protected:
    json info(std::string_view text) const {
        return json::parse(run_urtext({"info", "--json", folder.write("t.pos", text)}).out);
    }

    static Outcome position(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"urt", "position"});
        return run_urtext(arguments);
    }

    ScratchFolder folder;
};

TEST_F(UrtPosition, InfoGivesTheValuesOrTheRuleThatRefuses) {
    const json good = info(
        "-1024.125000,2,3,4,5,6\r\nB\xf6"
        "b\r\n");
    EXPECT_EQ(good.at("loads"), true);
    EXPECT_EQ(good.at("values"), json::parse("[-1024.125,2,3,4,5,6]"));
    EXPECT_EQ(good.at("name"),
              "B\xc3\xb6"
              "b");
    const std::vector<std::pair<std::string, const char*>> refused{
        {"", "it has 0 bytes"},
        {std::string(1023, '1'), "only files of 1 to 1022"},
        {"1,2,3\n", "it has 3 numbers"},
        {"1,2,3\n", "adds zero ones"},
        {"1,2,,4,5,6", "field 3 holds no number"},
        {"hello", "field 1 holds no number"},
        {"1e1,2,3,4,5,6", "it knows no exponents"},
        {"1 2 3 4 5 6", "a comma after number 1, at byte 1"}};
    for (const auto& [text, rule] : refused) {
        const json file = info(text);
        EXPECT_EQ(file.at("loads"), false);
        EXPECT_FALSE(file.contains("values"));
        EXPECT_THAT(file.at("refusal").get<std::string>(), HasSubstr(rule));
    }
}

TEST_F(UrtPosition, CheckGoesThroughAWholeFolder) {
    folder.write("positions/a/good.pos", "1,2,3,4,5,6");
    EXPECT_EQ(position({"check", folder / "positions"}).status, 0);
    folder.write("positions/a/short.pos", "1,2,3");
    folder.write("positions/b/x..y.pos", "1,2,3,4,5,6");
    const Outcome refused = position({"check", folder / "positions"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.out, ::testing::AllOf(HasSubstr("short.pos"), HasSubstr("the engine cannot open it"),
                                              ::testing::Not(HasSubstr("good.pos"))));
    folder.write("positions/b/marked.pos",
                 "\xef\xbb\xbf"
                 "1,2,3,4,5,6");
    const Outcome unknown = position({"check", "--json", folder / "positions"});
    EXPECT_EQ(unknown.status, 3);
    EXPECT_EQ(split(unknown.out, '\n').size(), 3U);
    EXPECT_THAT(unknown.err,
                ::testing::AllOf(HasSubstr("1 of 4 positions load"),
                                 HasSubstr("marked.pos: byte 0: unsupported"), HasSubstr("byte-order mark")));
}

TEST_F(UrtPosition, ADashIsStandardInput) {
    const Outcome shown = run_urtext({"urt", "position", "-", "--json"}, "1,2,3,4,5,6\nBob");
    EXPECT_EQ(shown.status, 0);
    EXPECT_EQ(json::parse(shown.out).at("name"), "Bob");
    EXPECT_EQ(run_urtext({"urt", "position", "check", "-"}, "1,2,3").status, 1);
    EXPECT_EQ(run_urtext({"urt", "position", "write", "--from", "-", "--name", "Al"}, "1,2,3,4,5,6\nBob").out,
              "1,2,3,4,5,6\nAl");
}

TEST_F(UrtPosition, ARewrittenFileKeepsItsText) {
    const std::string text = "359.994506, 0.666666,+3.,0.999999,5,6\r\nBob";
    const std::string old = folder.write("old.pos", text);
    EXPECT_EQ(position({"write", "--from", old}).out, text);
    EXPECT_EQ(position({"write", "--from", old, "--name", "Al"}).out,
              "359.994506, 0.666666,+3.,0.999999,5,6\r\nAl");
    EXPECT_EQ(position({"write", "--from", old, "--at", "-1,0.6666667,0"}).out,
              "-1.000000,0.666666,0.000000,0.999999,5,6\r\nBob");
    EXPECT_EQ(position({"write", "--from", folder.write("three.pos", "1.5,2,3\n")}).out,
              "1.5,2,3,0.000000,0.000000,0.000000\n");
    EXPECT_THAT(position({"write", "--from", folder.write("bad.pos", "1,x,3,4,5,6")}).err,
                HasSubstr("would refuse the result: field 2"));
    EXPECT_EQ(position({"write", "--from", old, "--name", "Al", "-o", old}).status, 2);
    EXPECT_EQ(position({"write"}).status, 2);
    EXPECT_EQ(read_text(old), text);
}

TEST_F(UrtPosition, AGuidOrMapNeverLeadsOutsideTheFolder) {
    const auto write = [&](const std::string& map, const std::string& guid) {
        return position({"write", folder / "positions", "--map", map, "--guid", guid, "--at", "1,2,3",
                         "--name", "Bob"})
            .status;
    };
    EXPECT_EQ(write("ut4_abbey", "AB12"), 0);
    EXPECT_EQ(read_text(folder / "positions/ut4_abbey/AB12.pos"),
              "1.000000,2.000000,3.000000,0.000000,0.000000,0.000000\nBob");
    std::filesystem::create_directory_symlink(folder.path(), folder / "positions/link");
    for (const auto& [map, guid] : std::vector<std::array<std::string, 2>>{
             {"..", "x"}, {"m", "../../x"}, {"m", R"(..\..\x)"}, {folder.path(), "x"}, {"link", "x"}}) {
        EXPECT_EQ(write(map, guid), 2) << map << ' ' << guid;
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "x.pos"));
}

}  // namespace
}  // namespace urtext::testing
