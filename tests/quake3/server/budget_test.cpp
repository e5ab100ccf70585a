// The budget bounds time only if work that is slow for the server uses it up in few calls.
#include <cmath>

#include <gmock/gmock.h>

#include "support/puppet.hpp"

namespace urtext::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using CallWords = std::vector<Puppet::Argument>;
using Point = std::vector<float>;

class Budget : public ::testing::Test {
protected:
    static constexpr std::int32_t long_text = 0x70000;

    Budget() {
        puppet.budget = 5'000'000;
        puppet.call("memset", {long_text, '1', 60'000});
    }

    /// How many calls an endless loop makes before it is stopped. Of a cheap one it would be 5,000.
    std::int64_t calls_in_a_loop_of(std::string_view name, const CallWords& arguments) {
        puppet.forever([&] { puppet.call(name, arguments); });
        EXPECT_THAT(puppet.start(), HasSubstr("run budget is exhausted"));
        const std::int64_t count = std::ranges::count_if(
            puppet.calls, [&](const std::string& call) { return call.starts_with(name); });
        EXPECT_GT(count, 0);
        return count;
    }

    void link_a_crowd() {
        for (std::int32_t number = 1; number <= 500; ++number) puppet.link_cube(number, {-100, 0, 50});
    }

    void enlarge_the_map() { puppet.map.bsp.brush_sides.resize(20'000, puppet.map.bsp.brush_sides[0]); }

    Puppet puppet;
    const Point in_the_crowd{-100, 0, 50};
    const Point above_it{-100, 0, 200};
};

TEST_F(Budget, TheServerinfoCostsByItsCvars) {
    for (int i = 0; i < 1000; ++i) puppet.call("CvarRegister", {0, fmt::format("c{}", i), "1", 4});
    EXPECT_LT(calls_in_a_loop_of("GetServerinfo", {Puppet::buffer, 9}), 200);
}

TEST_F(Budget, ResettingACvarCostsByItsDefault) {
    puppet.call("CvarRegister", {0, "a", long_text, 0});
    EXPECT_LT(calls_in_a_loop_of("CvarSet", {"a", 0}), 50);
}

TEST_F(Budget, ShowingACvarCostsAsOutput) {
    puppet.call("CvarRegister", {0, "a", long_text, 0});
    EXPECT_EQ(calls_in_a_loop_of("ConsoleCommand", {0, "a"}), 1);
}

TEST_F(Budget, AScriptCostsAsAFile) {
    EXPECT_LT(calls_in_a_loop_of("ConsoleCommand", {0, "exec a"}), 50);
}

TEST_F(Budget, AListOfEntitiesCostsByThoseLookedAt) {
    link_a_crowd();
    EXPECT_LT(calls_in_a_loop_of("EntitiesInBox", {above_it, above_it, Puppet::buffer, 9}), 2000);
}

TEST_F(Budget, ContentsCostByTheEntitiesTouched) {
    link_a_crowd();
    EXPECT_LT(calls_in_a_loop_of("PointContents", {in_the_crowd, 1023}), 200);
}

TEST_F(Budget, ATraceCostsByTheEntitiesTouched) {
    link_a_crowd();
    EXPECT_LT(calls_in_a_loop_of("Trace", {Puppet::buffer, above_it, 0, 0, in_the_crowd, 1023, -1}), 200);
}

TEST_F(Budget, ARayStaysCheapOnALargeMap) {
    enlarge_the_map();
    EXPECT_GT(calls_in_a_loop_of("Trace", {Puppet::buffer, above_it, 0, 0, in_the_crowd, 1023, -1}), 2000);
}

TEST_F(Budget, AHugeBoxCostsByTheMap) {
    enlarge_the_map();
    const Point mins(3, -1e5f);
    const Point maxs(3, 1e5f);
    EXPECT_LT(calls_in_a_loop_of("Trace", {Puppet::buffer, above_it, mins, maxs, in_the_crowd, 1023, -1}),
              50);
}

TEST_F(Budget, ANanCostsByTheMap) {
    enlarge_the_map();
    EXPECT_LT(calls_in_a_loop_of("Trace", {Puppet::buffer, Point(3, NAN), 0, 0, in_the_crowd, 1023, -1}), 50);
}

TEST_F(Budget, AModelAtANanCostsByTheMap) {
    enlarge_the_map();
    puppet.link_cube(1, {NAN, 0, 0});
    puppet.call("SetBrushModel", {Puppet::entity(1), "*0"});
    EXPECT_LT(calls_in_a_loop_of("EntityContact", {above_it, above_it, Puppet::entity(1)}), 50);
}

TEST_F(Budget, ThePortalOfAHugeDoorCostsByTheMap) {
    enlarge_the_map();
    puppet.call("SetBrushModel", {Puppet::entity(0), "*0"});
    EXPECT_LT(calls_in_a_loop_of("AdjustAreaPortalState", {Puppet::entity(0), 1}), 50);
}

TEST_F(Budget, CommandsThatQueueOneAnotherShareTenBudgets) {
    constexpr int console_command = 9;
    puppet.call("FileList", {"data", "", Puppet::buffer, 9}, console_command);  // Four fifths of the budget.
    puppet.call("ConsoleCommand", {2, "again\n"}, console_command);
    ASSERT_EQ(puppet.start(), "");
    for (int turn = 0; turn < 2; ++turn) {
        puppet.events.clear();
        EXPECT_THAT(error_of(puppet.server->console("again")), HasSubstr("go on queueing one another"));
        EXPECT_EQ(puppet.events.size(), 13);
        EXPECT_THAT(puppet.server->take_queued_commands(), IsEmpty());
    }
}

TEST_F(Budget, WhatTheOwnerDoesIsNotChargedToTheModule) {
    puppet.budget = 100'000;
    ASSERT_EQ(puppet.start(), "");
    value_of(puppet.server->set_cvar("a", "1"));
    value_of(puppet.server->set_cvar("a", std::string(60'000, '1')));
    puppet.events.clear();
    value_of(puppet.server->run_frame());
    EXPECT_EQ(puppet.events.size(), 1);
}

}  // namespace
}  // namespace urtext::testing
