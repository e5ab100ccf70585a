// Matrices of cases. Each axis is a table that says by hand what the published rules make of each of its
// values.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/binary.hpp"
#include "support/puppet.hpp"
#include "support/table.hpp"
#include "urtext/quake3/urt/persistence.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Requests = std::vector<std::string>;

constexpr urt::Position old_position{-1, -2, -3, -4, -5, -6};
constexpr urt::Position one_to_six{1, 2, 3, 4, 5, 6};

// All that stands before the file is opened.
struct Gates {
    std::int32_t game_type;
    std::int32_t enabled;
    std::string userinfo;
    std::string guid;

    bool looks_up() const { return game_type == 9; }
    bool are_open() const { return looks_up() && enabled >= 1 && !guid.empty(); }

    RecordingEngine engine() const {
        RecordingEngine made;
        made.userinfos[5] = userinfo;
        made.cvars["mapname"] = "ut4_abbey";
        return made;
    }

    Requests requests(bool goes_on, int mode) const {
        if (!looks_up()) return {};
        if (!are_open() || !goes_on) return {"userinfo 5"};
        return {"userinfo 5", "cvar mapname 64",
                fmt::format("open positions/ut4_abbey/{}.pos {}", guid, mode)};
    }
};

std::vector<Gates> all_gates() {
    const std::vector<std::pair<const char*, const char*>> guids{{R"(\name\Bob\cl_guid\AB12)", "AB12"},
                                                                 {R"(\CL_GUID\../x y\cl_guid\z)", "../x y"},
                                                                 {R"(\cl_guid\\name\Bob)", ""},
                                                                 {R"(\name\Bob)", ""}};
    std::vector<Gates> gates;
    for (const std::int32_t game_type : {0, 8, 9, 10}) {
        for (const std::int32_t enabled : {-1, 0, 1, 2}) {
            for (const auto& [userinfo, guid] : guids) gates.push_back({game_type, enabled, userinfo, guid});
        }
    }
    return gates;
}

TEST(UrtMatrix, Saving) {
    const std::vector<std::pair<urt::Position, const char*>> positions{
        {{-1024.125f, 123.456787f, 24.125f, 0.1f, 359.994507f, 0},
         "-1024.125000,123.456787,24.125000,0.100000,359.994506,0.000000\nBob"},
        {{0, 0, -1e-7f, 0, 0, 0}, "0.000000,0.000000,-0.000000,0.000000,0.000000,0.000000\nBob"},
        {{0, 2, 0, 0, 0, 0}, "0.000000,2.000000,0.000000,0.000000,0.000000,0.000000\nBob"},
        {{0, -0.0f, 0, 10, 20, 30}, nullptr},
    };
    int cases = 0;
    for (const Gates& gates : all_gates()) {
        for (const auto& [position, text] : positions) {
            for (const OpenedFile opened : {OpenedFile{0, 7}, {-1, 7}, {0, 0}}) {
                RecordingEngine engine = gates.engine();
                engine.opened = opened;
                urt::ModuleState module{gates.game_type, gates.enabled};
                const bool writes = gates.are_open() && text != nullptr && opened.handle != 0;
                Requests expected = gates.requests(text != nullptr, 1);
                if (writes) expected.insert(expected.end(), {fmt::format("write 7 {}", text), "close 7"});

                ASSERT_EQ(value_of(save_position(engine, module, 5, {"Bob", position})), writes) << cases;
                ASSERT_EQ(engine.requests, expected) << cases;
                ASSERT_EQ(module.lookup.selector, gates.looks_up()) << cases;
                ++cases;
            }
        }
    }
    EXPECT_EQ(cases, 768);
}

struct FileCase {
    std::string text;
    std::optional<urt::Position> loaded;
    bool read_and_closed = true;
    std::optional<OpenedFile> opened = {};  // If not the text's length and handle 7.
};

const std::vector<FileCase>& file_cases() {
    static const std::vector<FileCase> cases{
        {"1,2,3,4,5,6", one_to_six},
        {"1,2,3,4,5,6\nEVE", one_to_six},
        {"1,2,3,4,5,6\r\n", one_to_six},
        {"1,2,3,4,5,6,7", one_to_six},
        {"1,2,3,4,5,6e9", one_to_six},
        {"1, 2, 3, 4, 5, 6", one_to_six},
        {"0,0,0,0,0,0", urt::Position{}},
        {"1,2,3", {}},
        {"1,2,3\nBob", {}},
        {"1,2,3,4,5", {}},
        {"1,2,3,4,5,", {}},
        {"1,2,,4,5,6", {}},
        {"1e1,2,3,4,5,6", {}},
        {"1 2 3 4 5 6", {}},
        {"1", {}},
        {"1,2,3,4,5,6\n" + std::string(1010, 'x'), one_to_six},
        {"1,2,3,4,5,6\n" + std::string(1011, 'x'), {}, false},
        {"", {}, false},
        {"1,2,3,4,5,6", {}, false, OpenedFile{-1, 0}},
        {"1,2,3,4,5,6", {}, false, OpenedFile{11, 0}},
        {"1,2,3,4,5,6", {}, false, OpenedFile{-1, 7}},
        {"1,2,3,4,5,6", {}, false, OpenedFile{INT32_MAX, 7}},
    };
    return cases;
}

// Sets the engine up, and gives the requests that loading must make.
Requests prepare_load(const Gates& gates, const FileCase& file, RecordingEngine& engine) {
    engine.file = file.text;
    engine.opened = file.opened.value_or(OpenedFile{static_cast<std::int32_t>(file.text.size()), 7});
    Requests expected = gates.requests(true, 0);
    if (gates.are_open() && file.read_and_closed)
        expected.insert(expected.end(), {fmt::format("read 7 {}", file.text.size()), "close 7"});
    return expected;
}

TEST(UrtMatrix, Loading) {
    int cases = 0;
    for (const Gates& gates : all_gates()) {
        for (const FileCase& file : file_cases()) {
            RecordingEngine engine = gates.engine();
            const Requests expected = prepare_load(gates, file, engine);
            urt::ModuleState module{gates.game_type, gates.enabled};
            urt::Client client{"Bob", old_position};
            const bool loads = gates.are_open() && file.loaded;

            ASSERT_EQ(value_of(load_position(engine, module, 5, client)), loads) << file.text;
            ASSERT_EQ(engine.requests, expected) << file.text;
            ASSERT_EQ(client, (urt::Client{"Bob", loads ? *file.loaded : old_position})) << file.text;
            ASSERT_EQ(module.lookup.selector, gates.looks_up());
            ++cases;
        }
    }
    EXPECT_EQ(cases, 1408);
}

// In `outcome`, - is an untouched field, ? a boolean from the stack, and c is 1 if the team's conditions
// hold.
struct SessionCase {
    const char* text;
    const char* outcome;
};

struct StackCase {
    std::array<std::int32_t, 4> words;
    std::array<std::int32_t, 4> booleans;
};

std::array<std::int32_t, 9> expected_session(const SessionCase& session, const StackCase& stack,
                                             bool conditions) {
    std::array<std::int32_t, 9> values{};
    const std::vector<std::string> marks = split(session.outcome, ' ');
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::map<std::string, std::int32_t> meanings{
            {"-", 77}, {"c", 1}, {"?", i >= 5 ? stack.booleans[i - 5] : 0}};
        values[i] = meanings.contains(marks.at(i)) ? meanings.at(marks[i]) : std::stoi(marks[i]);
    }
    if (!conditions) values[8] = 0;
    return values;
}

void check_restore(const SessionCase& session, const StackCase& stack, const urt::SessionInputs& inputs,
                   bool conditions, const std::pair<const char*, std::vector<int>>& ignore, int variant) {
    const Gates gates{variant % 3 == 0 ? 0 : 9, 1, R"(\cl_guid\AB12)", "AB12"};
    const FileCase& file = file_cases()[variant % file_cases().size()];
    RecordingEngine engine = gates.engine();
    engine.cvars["session5"] = session.text;
    engine.cvars["sessIgnore5"] = ignore.first;
    Requests requests = prepare_load(gates, file, engine);
    requests.insert(requests.begin(), {"cvar session5 1024", "cvar sessIgnore5 1024"});

    urt::Client client{"Bob", old_position};
    client.session.fill(77);
    if (variant % 2 == 0) client.ignored[5] = client.ignored[40] = 2;
    urt::Client expected = client;
    expected.session = expected_session(session, stack, conditions);
    for (const int slot : ignore.second) expected.ignored[slot] = 1;
    if (gates.are_open() && file.loaded) expected.position = *file.loaded;

    urt::ModuleState module{gates.game_type, gates.enabled};
    value_of(restore_session(engine, module, 5, client, inputs));
    EXPECT_EQ(client.session, expected.session) << session.text;
    EXPECT_EQ(client, expected) << ignore.first;
    EXPECT_EQ(engine.requests, requests);
}

TEST(UrtMatrix, Restoring) {
    const std::vector<SessionCase> sessions{
        {"1,10,20,30,40,1,0,5,1", "1 10 20 30 40 1 0 1 c"},
        {"1,10,20,30,40,2147483648,0,0,0", "1 10 20 30 40 0 0 0 0"},
        {"2,10,,30,40,1,1,1,", "2 10 0 30 40 1 1 1 0"},
        {"2,10,-20,30,40,1,1,1,1", "2 10 0 - - ? ? ? ?"},
        {"2,10", "2 10 - - - ? ? ? ?"},
        {"3,1,2,3,4,0,9", "3 1 2 3 4 0 1 ? ?"},
        {"0", "0 - - - - ? ? ? ?"},
        {"", "0 - - - - ? ? ? ?"},
        {"0 0 1 0 0 0 0", "0 - - - - ? ? ? ?"},
    };
    const std::vector<StackCase> stacks{{{5, 0, -1, 1}, {1, 0, 0, 1}},
                                        {{INT32_MIN, 1, INT32_MAX, 0}, {0, 1, 1, 0}}};
    const std::vector<std::tuple<bool, std::int32_t, bool>> teams{
        {true, 1, true}, {true, 0, false}, {true, 2, false}, {false, 1, false}};
    const std::vector<std::pair<const char*, std::vector<int>>> ignores{
        {"3,5,3,", {3, 5}}, {"-1,64,7,", {7}}, {"12abc,+4,", {12, 4}}, {"x,9,", {0, 9}}, {",9,", {0, 9}},
        {"", {}},           {"63", {63}}};
    int cases = 0;
    for (const SessionCase& session : sessions) {
        for (const StackCase& stack : stacks) {
            for (const auto& [classified, flag, conditions] : teams) {
                for (const auto& ignore : ignores) {
                    check_restore(session, stack, {stack.words, classified, flag}, conditions, ignore,
                                  cases++);
                    check_restore(session, stack, {stack.words, classified, flag}, conditions, ignore,
                                  cases++);
                }
            }
        }
    }
    EXPECT_EQ(cases, 1008);
}

TEST(UrtPersistence, ACvarIsCutToItsBuffer) {
    RecordingEngine engine;
    engine.cvars["a"] = "text";
    EXPECT_EQ(engine.cvar("a", 3), "te");
    EXPECT_EQ(engine.cvar("a", 0), "");
}

TEST(UrtPersistence, TheMapsNameIsCutTo63Bytes) {
    RecordingEngine engine = Gates{9, 1, R"(\cl_guid\G)", "G"}.engine();
    engine.cvars["mapname"] = std::string(70, 'm');
    urt::ModuleState module{9, 1};
    value_of(save_position(engine, module, 5, {"", one_to_six}));
    EXPECT_EQ(engine.requests.back(), "open positions/" + std::string(63, 'm') + "/G.pos 1");
}

TEST(UrtPersistence, WhatIsUnsupportedLeavesAllStateAsItWas) {
    const Gates gates{9, 1, R"(\cl_guid\AB12)", "AB12"};
    RecordingEngine engine = gates.engine();
    prepare_load(gates, {"1,2,3E1,4,5,6", {}}, engine);
    engine.cvars["session5"] = "1,2,3";
    engine.cvars["sessIgnore5"] = "3,";
    urt::ModuleState module{9, 1};
    const urt::Client before{"Bob", {1, 2, NAN}};
    urt::Client client{"Bob", old_position};

    EXPECT_THAT(error_of(restore_session(engine, module, 5, client)),
                HasSubstr("positions/ut4_abbey/AB12.pos: byte 5: unsupported: field 3"));
    EXPECT_EQ(client, (urt::Client{"Bob", old_position}));
    EXPECT_EQ(engine.requests.back(), "close 7");
    engine.requests.clear();
    EXPECT_EQ(save_position(engine, module, 5, before).error().code, ErrorCode::unsupported);
    EXPECT_THAT(engine.requests, ElementsAre("userinfo 5"));
    EXPECT_FALSE(module.lookup.selector);
    EXPECT_EQ(module.lookup.buffers, urt::InfoLookup().buffers);
}

TEST(UrtPersistence, ANegativeIntegerIsWrittenAndThenLosesTheRestOfTheLine) {
    RecordingEngine engine;
    urt::Client client{.session = {2, 10, -20, 30, 40, 5, 0, 1, 1}};
    client.ignored[0] = client.ignored[63] = 1;
    value_of(write_session(engine, 3, client));
    EXPECT_THAT(engine.requests, ElementsAre("set session3 2,10,-20,30,40,1,0,1,1", "set sessIgnore3 0,63,"));
    urt::Client restored;
    urt::ModuleState module;
    value_of(restore_session(engine, module, 3, restored));
    EXPECT_THAT(restored.session, ElementsAre(2, 10, 0, 0, 0, 0, 0, 0, 0));
    EXPECT_EQ(restored.ignored, client.ignored);
}

TEST(UrtPersistence, TheClientRecordsKnownOffsets) {
    std::string record(4328, '\x55');
    record.replace(504, 4, "Bob\0", 4);
    record = with_value_at(with_value_at(record, 3096, 2), 3716, one_to_six);
    EXPECT_EQ(value_of(urt::client_from_record(as_bytes(record))), (urt::Client{"Bob", one_to_six, {2}}));
    EXPECT_FALSE(urt::client_from_record(as_bytes(record).first(3739)));
}

class UrtOnTheServer : public ::testing::Test {
protected:
    void SetUp() override {
        puppet.folder.write("game/maps/other.bsp", puppet.map.file());
        ASSERT_EQ(puppet.start(), "");
        value_of(puppet.server->connect(2, R"(\name\Bob\cl_guid\AB12)"));
    }

    EngineServices& engine() { return puppet.server->services(); }

    urt::Client restored() {
        urt::Client client{"Bob"};
        value_of(restore_session(engine(), module, 2, client, {.team_classified = true, .team_flag = 1}));
        return client;
    }

    Puppet puppet;
    urt::ModuleState module{9, 1};
};

TEST_F(UrtOnTheServer, StateSurvivesARestartAndAMapChange) {
    urt::Client client{"Bob", {-1024.125f, 96, 24.125f, 0, 90, 0}, {1, 10, 20, 30, 40, 1, 0, 1, 1}};
    client.ignored[3] = client.ignored[63] = 1;
    EXPECT_TRUE(value_of(save_position(engine(), module, 2, client)));
    value_of(write_session(engine(), 2, client));
    EXPECT_EQ(read_text(puppet.folder / "home/positions/t/AB12.pos"),
              "-1024.125000,96.000000,24.125000,0.000000,90.000000,0.000000\nBob");
    EXPECT_EQ(puppet.server->cvar("sessIgnore2"), "3,63,");

    value_of(puppet.server->restart());
    EXPECT_EQ(restored(), client);
    value_of(puppet.server->load_map("other"));
    EXPECT_EQ(restored(), (urt::Client{"Bob", {}, client.session, client.ignored}))
        << "a position belongs to its map";
    value_of(puppet.server->load_map("t"));
    EXPECT_EQ(restored(), client);
}

TEST_F(UrtOnTheServer, LeakedHandlesRunOutAndAMapLoadClosesOnlySome) {
    for (const std::size_t length : {1023, 0}) {
        puppet.folder.write("home/positions/t/AB12.pos", std::string(length, '1'));
        urt::Client client;
        for (int i = 0; i < 63; ++i) ASSERT_FALSE(value_of(load_position(engine(), module, 2, client)));
        EXPECT_THAT(error_of(load_position(engine(), module, 2, client)),
                    HasSubstr("FS_HandleForFile: none free"));
        value_of(puppet.server->load_map("t"));
        EXPECT_EQ(engine().open("absent", FileMode::read).has_value(), length > 0);
    }
}

TEST_F(UrtOnTheServer, AGuidNeverLeadsOutsideThePositionsFolder) {
    for (const auto& [guid, saved] :
         {std::pair{"../../escaped", false}, {"a::b", false}, {"/sub/folder", true}}) {
        value_of(puppet.server->set_userinfo(2, fmt::format(R"(\cl_guid\{})", guid)));
        EXPECT_EQ(value_of(save_position(engine(), module, 2, {"Bob", one_to_six})), saved) << guid;
    }
    const std::vector<FoundFile> written = SearchPath({{folder_source(puppet.folder / "home")}}).list();
    ASSERT_EQ(written.size(), 1U);
    EXPECT_EQ(written[0].name, "positions/t/sub/folder.pos");
}

}  // namespace
}  // namespace urtext::testing
