// `qvm call` with supplied answers, and a scenario's `call`. The module is tests/data/position.s.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/desk.hpp"
#include "support/modules.hpp"
#include "support/table.hpp"

namespace urtext::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class SuppliedAnswers : public ::testing::Test, protected Desk {
protected:
    void SetUp() override {
        write("m.s", "vmMain: ENTER 8; CONST 0; LEAVE 8\n" + read_text(own_data("position.s")));
        ASSERT_EQ(run("urtext qvm asm m.s -o m.qvm --map m.map").err, "");
        write("in/a.pos", "abcdefghij");
    }

    json call(const std::string& words) const {
        const Outcome outcome = run("urtext qvm call m.qvm --json " + words);
        EXPECT_EQ(outcome.err, "");
        return json::parse(outcome.out);
    }
};

TEST_F(SuppliedAnswers, OpenTheGatesAndEachRequestIsRecorded) {
    const json loaded =
        call("load 3 x:aa*12 --cvar G_GameType=9 --userinfo 3=ABC --file positions/abc=in/a.pos");
    EXPECT_EQ(loaded["buffers"][0]["hex"], "616263646566676800000000");
    const json& calls = loaded["system_calls"];
    ASSERT_EQ(calls.size(), 5U);
    EXPECT_EQ(calls[2]["arguments"], json::parse(R"(["positions/ABC", 1, 0])"));
    EXPECT_EQ(calls[2]["result"], 10);
    EXPECT_TRUE(calls[3]["data"] == "abcdefgh" && calls[3]["file"] == "positions/ABC");
    EXPECT_TRUE(calls[4]["name"] == "FileClose" && calls[4]["file"] == "positions/ABC");
    EXPECT_EQ(loaded["open_files"], json::array());

    EXPECT_EQ(call("load 3 b:12")["system_calls"].size(), 1U);
    EXPECT_EQ(call("load 3 b:12 --returns CvarInteger=9")["system_calls"][2]["result"], -1);
}

TEST_F(SuppliedAnswers, NoRealFileIsWritten) {
    const GameFiles before = files_in();
    const json appended = call("save in/a.pos x:00ff 2 2 --file in/a.pos=in/a.pos");
    EXPECT_EQ(appended["system_calls"][1]["hex"], "00ff");
    EXPECT_EQ(appended["written_files"][0]["hex"], "6162636465666768696a00ff");
    EXPECT_EQ(call("save in/a.pos new 3 1 --file in/a.pos=in/a.pos")["written_files"][0]["data"], "new");
    EXPECT_EQ(call("save ../a new 3 1")["written_files"], json::array());
    EXPECT_EQ(run("urtext qvm call m.qvm save a x 1 1 --file a=in/a.pos -o in/a.pos").status, 2);
    EXPECT_EQ(files_in(), before);
}

TEST_F(SuppliedAnswers, AStoredZeroShowsArgumentByArgument) {
    json changes = call("clear x:aaaaaaaa x:bb*4")["changes"];
    changes.erase(changes.begin(), changes.end() - 2);
    for (json& change : changes) change.erase("address");
    EXPECT_EQ(changes, json::parse(R"([
        {"name":"argument 2+0","argument":2,"offset":0,"before":["bbbbbbbb"],"after":["00000000"]},
        {"name":"argument 1+0","argument":1,"offset":0,"before":["aaaaaaaa"],"after":["00000000"]}])"));
}

TEST_F(SuppliedAnswers, BytesReachTheStackTheCallersFrameAndTheArguments) {
    const auto stale_word = [&](const std::string& options) {
        return call("load 0 x:aa*12 " + options)["buffers"][0]["hex"].get<std::string>().substr(16);
    };
    EXPECT_EQ(stale_word("--stack 0102"), "01020102");
    EXPECT_EQ(stale_word("--stack ff --bytes sp-1060=0a0b"), "0a0bffff");
    const int top = call("load 0 x:aa*12")["buffers"][0]["address"];
    EXPECT_EQ(stale_word("--bytes " + std::to_string(top - 2000) + "=77*2000"), "77777777");
    EXPECT_EQ(call("clear b:4 b:4 --word sp+16=7")["result"], 7);
    EXPECT_EQ(call("clear b:4 b:4 5 --word sp+16=7")["result"], 5);
    const json pointed = call("clear a:arg3+4 a:loads x:11*12 --word arg3=a:saves --bytes arg3+8=22");
    EXPECT_EQ(pointed["buffers"][0]["hex"], "080000000000000022111111");
}

TEST_F(SuppliedAnswers, MistakesAreWrongUsage) {
    for (const char* wrong : {"x:a", "x:zz", "x:", "x:aa*0", "x:aa*2000000", "a:arg1", "--bytes 4",
                              "--bytes 0x7fffffff=00", "--bytes nowhere=00", "--stack 0x00", "--userinfo a=b",
                              "--cvar a", "--cvar 'a;b=1'", "1 2 3 4 5 6 7 8 9 10 11 12 13 14"})
        EXPECT_EQ(run(std::string("urtext qvm call m.qvm clear ") + wrong).status, 2) << wrong;
    EXPECT_EQ(run("urtext qvm call m.qvm").status, 2);
    EXPECT_EQ(run("urtext qvm call m.qvm clear --file a=absent").status, 3);
}

TEST_F(SuppliedAnswers, EachCaseStartsCleanAndTheReportsCompare) {
    write("in/cases",
          "\xef\xbb\xbf"
          R"({"name": "whole", "userinfo": {"1": "A"}, "files": {"positions/A": "a.pos"}})"
          "\r\n\r\n# A comment.\r\n"
          R"({"name": "empty", "userinfo": {"1": "A"}, "files": {"positions/A": {"text": ""}}}
             {"procedure": "save", "arguments": ["12", {"hex": "e9"}, 1, 1]}
             {"name": "gone", "userinfo": {"1": "A"}})");
    const std::string command = "urtext qvm call m.qvm load 1 x:aa*12 --cvar g_gametype=9 --cases in/cases ";
    const std::string report = R"(CASE name="whole"
REQUEST case="whole" call=CvarInteger arg1="g_gametype" result=9
REQUEST case="whole" call=GetUserinfo arg1=1 arg2="A" arg3=64 result=0
REQUEST case="whole" call=FileOpen arg1="positions/A" arg2=1 arg3=0 result=10
REQUEST case="whole" call=FileRead arg2=8 arg3=1 result=0 file="positions/A" data="abcdefgh"
REQUEST case="whole" call=FileClose arg1=1 result=0 file="positions/A"
RESULT case="whole" value=0
WORD case="whole" at=arg2+0 value=1684234849
WORD case="whole" at=arg2+4 value=1751606885
WORD case="whole" at=arg2+8 value=0
WORD case="whole" at=loads+0 value=1
CASE name="empty"
REQUEST case="empty" call=CvarInteger arg1="g_gametype" result=9
REQUEST case="empty" call=GetUserinfo arg1=1 arg2="A" arg3=64 result=0
REQUEST case="empty" call=FileOpen arg1="positions/A" arg2=1 arg3=0 result=0
RESULT case="empty" value=0
WORD case="empty" at=arg2+8 value=0
WORD case="empty" at=loads+0 value=1
OPEN case="empty" handle=1 name="positions/A"
CASE name="5"
REQUEST case="5" call=FileOpen arg1="12" arg2=1 arg3=1 result=0
REQUEST case="5" call=FileWrite arg2=1 arg3=1 result=0 file="12" data="\xe9"
REQUEST case="5" call=FileClose arg1=1 result=0 file="12"
RESULT case="5" value=1
WORD case="5" at=saves+0 value=1
FILE case="5" name="12" data="\xe9"
CASE name="gone"
REQUEST case="gone" call=CvarInteger arg1="g_gametype" result=9
REQUEST case="gone" call=GetUserinfo arg1=1 arg2="A" arg3=64 result=0
REQUEST case="gone" call=FileOpen arg1="positions/A" arg2=0 arg3=0 result=-1
RESULT case="gone" value=0
WORD case="gone" at=arg2+8 value=0
WORD case="gone" at=loads+0 value=1
)";
    for (const char* vm : {"--vm jit", "--vm interpreter"}) EXPECT_EQ(run(command + vm).out, report);
    const Outcome compared = run(command + "--stack ff | urtext compare --json <(" + command + ") -");
    const json differences = json::parse(compared.out)["differences"];
    ASSERT_EQ(differences.size(), 3U);
    EXPECT_EQ(differences[2]["second"], R"(WORD case="gone" at=arg2+8 value=-1)");
    EXPECT_EQ(json::parse(split(run(command + "--json").out, '\n').at(1))["open_files"][0]["handle"], 1);
    EXPECT_EQ(run(command + "-o in/a.pos").status, 2);
    EXPECT_EQ(read("in/a.pos"), "abcdefghij");
}

TEST_F(SuppliedAnswers, AFaultEndsOnlyItsCaseAndAMistakeAllOfThem) {
    const Outcome faulty =
        run("urtext qvm call m.qvm save --cases -", R"({"arguments": ["a.qvm", "x", 1, 1]})"
                                                    "\n"
                                                    R"({"arguments": ["a", "x", 1, 1]})");
    EXPECT_EQ(faulty.status, 1);
    EXPECT_THAT(faulty.out, ::testing::AllOf(HasSubstr(R"(FAULT case="1")"), HasSubstr(R"(FILE case="2")")));
    for (const char* wrong :
         {"[]", "{", R"({"cvar": {}})", R"({"arguments": [null]})", R"({"arguments": ["x:1"]})",
          R"({"procedure": "absent"})", R"({"files": {"a": "absent"}})", R"({"stack": 1e999})",
          R"({"cvars": {"a": {"hex": "g"}}})", R"({"words": []})"}) {
        const Outcome outcome = run("urtext qvm call m.qvm clear --cases -", std::string("{}\n") + wrong);
        EXPECT_TRUE(outcome.status == 3 && outcome.out.empty()) << wrong;
        EXPECT_THAT(outcome.err, HasSubstr("standard input: line 2: "));
    }
}

TEST_F(SuppliedAnswers, AScenarioCallsIntoTheRunningGame) {
    write("g/maps/m.bsp", map_with({}));
    const auto play = [&](const std::string& lines, const std::string& module = "m.qvm") {
        return run("urtext play - --game g -q --module " + module, "set g_gametype 9\nmap m\n" + lines);
    };
    EXPECT_EQ(play(R"(connect 2
        userinfo 2 \ip\A
        expect no-file positions/\ip\A
        call save positions/\ip\A "12 45678" 8 1
        expect result 8
        expect file positions/\ip\A 2 4
        call load 2 x:aa*12
        frames 2
        expect word arg2+4 0x38373635
        call load 2 b:12
        expect word loads 2)")
                  .err,
              "");
    const Outcome failed = play(
        "call save a xy 2 1\nexpect word saves 1.5\nexpect result 3\nexpect file a z\n"
        "expect file b\nexpect no-file a");
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(split(failed.err, '\n'),
                ::testing::ElementsAre(HasSubstr("line 4: word saves: found 1 "),
                                       HasSubstr("line 5: result: found 2 "),
                                       HasSubstr(R"(found "xy", which lacks "z")"),
                                       HasSubstr("there is no file b"), HasSubstr("there is a file a")));
    for (const char* wrong : {"call", "call load x:1", "call absent", "expect word loads",
                              "expect word loads one", "expect word 0x7fffffff 0", "expect result 0"})
        EXPECT_THAT(play(wrong).err, HasSubstr("error: -: line 3: ")) << wrong;
    EXPECT_THAT(play("call 0", "$MODULE").err, HasSubstr("native library"));
}

}  // namespace
}  // namespace urtext::testing
