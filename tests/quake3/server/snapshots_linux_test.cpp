#include <gmock/gmock.h>

#include "quake3/demo/canonical.hpp"
#include "support/binary.hpp"
#include "support/puppet.hpp"
#include "support/quake3_models.hpp"
#include "urtext/formats/demo.hpp"
#include "urtext/quake3/scenario.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::Contains;
using ::testing::ElementsAre;

TEST(Snapshots, HoldWhatIsInSightAndMeantForTheirClient) {
    Puppet puppet;
    puppet.map.bsp.visibility.rows = {1, 2};
    for (Bsp::Leaf& leaf : puppet.map.bsp.leafs) leaf.area = 0;
    const auto add = [&](std::int32_t number, float x, std::int32_t flags, std::int32_t single_client = 0) {
        puppet.link_cube(number, {x, 0, 50});
        puppet.store(Puppet::entity(number) + 424, {flags, single_client});
    };
    puppet.store(0xb0000 + 20, {100.0f, 0.0f, 50.0f});
    add(0, 100, 0);
    add(10, 100, 0);
    add(11, -100, 0);
    add(12, -100, 0x20);
    add(13, 100, 1);
    add(14, 100, 0x100, 0);
    add(15, 100, 0x100, 1);
    add(16, 100, 0x800, 0);
    add(17, 100, 0x800, 1);
    add(18, 100, 2, 1);
    add(19, 100, 2, 2);
    // At the first frame a portal appears, which shows the other side.
    puppet.store(Puppet::entity(10) + 104, {-100.0f, 0.0f, 50.0f});
    puppet.store(Puppet::entity(10) + 424, {0x40}, 6);
    ASSERT_EQ(puppet.start(), "");
    value_of(puppet.server->connect(0, ""));
    const auto numbers = [&] {
        std::vector<std::int32_t> seen;
        for (const EntityState& entity : value_of(puppet.server->snapshot(0)).entities)
            seen.push_back(entity.number);
        return seen;
    };
    EXPECT_THAT(numbers(), ElementsAre(10, 12, 14, 17, 18));
    value_of(puppet.server->client_command(0, "open"));
    EXPECT_THAT(numbers(), ElementsAre(10, 11, 12, 14, 17, 18));
    EXPECT_THAT(value_of(puppet.server->snapshot(0)).area_mask, ElementsAre(0xfe));
    EXPECT_EQ(puppet.server->snapshot(1).error().code, ErrorCode::invalid_argument);
}

std::string recorded(const SearchPath& game, const std::string& scenario,
                     std::optional<std::int32_t> slot = {}) {
    std::string demo;
    const auto add = [&](Bytes bytes) -> Result<void> {
        demo += as_text(bytes);
        return {};
    };
    value_of(play(scenario, game,
                  {.server = {.module = openarena_native_module()},
                   .demo = DemoRecording{.output = add, .slot = slot}}));
    return demo;
}

template <class State>
State state_in(Bytes bytes) {
    std::array<std::uint8_t, sizeof(State)> all{};
    std::ranges::copy(bytes, all.begin());
    return std::bit_cast<State>(all);
}

// The same game is played twice: by a scenario that is recorded, and by hand.
TEST(Recordings, HoldTheServersStatesCutToTheirWidths) {
    const SearchPath game = value_of(mount(std::array{baseoa()}));
    const std::string demo =
        recorded(game,
                 "map oa_dm1\nconnect 0 \"\\name\\A\"\nconnect 1 \"\\name\\B\"\ninput 0 forward=127 yaw=90 "
                 "buttons=1\ninput 1 right=127 up=127\nframes 100\nrestart\nframes 20",
                 1);
    DemoReader reader = value_of(DemoReader::open(exact_copy(demo), 71));
    EXPECT_EQ(value_of(reader.next())->gamestate->client_slot, 1);

    Server server = value_of(Server::create(game, {.module = openarena_native_module()}));
    value_of(server.load_map("oa_dm1"));
    for (const std::int32_t slot : {0, 1}) {
        value_of(server.connect(slot, slot == 0 ? R"(\name\A)" : R"(\name\B)"));
        value_of(server.input(slot, {server.time()}));
    }
    std::size_t entities = 0;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 100) value_of(server.restart());
        for (const std::int32_t ahead : {25, 50})
            value_of(server.input(0, {.server_time = server.time() + ahead,
                                      .angles = {0, 16384, 0},
                                      .buttons = 1,
                                      .forward = 127}));
        for (const std::int32_t ahead : {25, 50})
            value_of(server.input(1, {.server_time = server.time() + ahead, .right = 127, .up = 127}));
        value_of(server.run_frame());
        const DemoMessage& message = *value_of(reader.next());
        const Snapshot read = copy_of(*message.snapshot);
        Snapshot own{server.time(), frame < 100 ? snapshot_flags::restarted : std::uint8_t{0}, read.area_mask,
                     state_in<PlayerState>(server.player_state(1))};
        for (const EntityState& entity : read.entities)
            own.entities.push_back(state_in<EntityState>(server.linked_entity_state(entity.number)));
        ASSERT_EQ(words_of(read, 71), words_of(as_sent(own, 71), 71)) << frame;
        EXPECT_EQ(std::ranges::count(message.commands, "map_restart\n"), frame == 100 ? 1 : 0);
        entities += read.entities.size();
    }
    EXPECT_GT(entities, 500U);
    for (std::int32_t index = 0; index < 1024; ++index)
        EXPECT_EQ(reader.configstrings()[index], server.configstring(index)) << index;
}

TEST(Recordings, FollowTheirPlayerToANewMapAndPauseWhileItIsAway) {
    const std::string demo =
        recorded(value_of(mount(std::array{baseoa()})),
                 "map oa_dm1\nframes 5\njoin 2\nframes 3\nmap oa_dm2\nframes 4\ndrop 0\nframes 9\njoin "
                 "1\ncommand 1 say hi\nframes 1\ncommand 1 say ho\nframes 1");
    DemoReader reader = value_of(DemoReader::open(exact_copy(demo), 71));
    std::string story;
    std::vector<std::string> commands;
    while (const DemoMessage* const message = value_of(reader.next())) {
        story += message->gamestate != nullptr ? 'G' : 's';
        commands.insert(commands.end(), message->commands.begin(), message->commands.end());
    }
    EXPECT_EQ(story, "GsssGssssGss");
    EXPECT_THAT(commands, Contains(::testing::HasSubstr("^2ho")));
}

// Powerups come only later, and flags only in games of teams.
TEST(Items, StandWhereOpenArenasModulePutsThem) {
    const Game game = value_of(Game::mount(std::array{baseoa()}, {.module = openarena_native_module()}));
    std::size_t compared = 0;
    for (const char* name :
         {"oa_dm1", "oa_dm3", "am_galmevish", "wrackdm17", "oa_shouse", "kaos2", "ps37ctf"}) {
        const auto level =
            std::get<Level>(value_of(load_level(game, name, {.cache = {.enabled = false}})).content);
        Server server = value_of(Server::create(game.files(), {.module = openarena_native_module()}));
        value_of(server.load_map(name));
        std::multiset<Vec3> theirs;
        for (std::int32_t number = 0; number < server.entity_count(); ++number) {
            const auto entity = state_in<EntityState>(server.linked_entity_state(number));
            if (entity.type == 2 && (entity.flags & 0x80) == 0) theirs.insert(entity.position.base);
        }
        std::multiset<Vec3> ours;
        for (const Prop& prop : level.props) {
            if (prop.look.type >= Item::Type::weapon && prop.look.type <= Item::Type::holdable &&
                prop.look.type != Item::Type::powerup)
                ours.insert(prop.origin);
        }
        EXPECT_EQ(ours, theirs) << name;
        compared += theirs.size();
    }
    EXPECT_GT(compared, 200U);
}

}  // namespace
}  // namespace urtext::testing
