#include "factorio/search_support.hpp"

namespace urtext::testing {
namespace {

class ResumedSearch : public ::testing::Test {
protected:
    Search search_with(const std::vector<std::string>& texts) const {
        Search made{.first_seed = 3, .last_seed = 60, .stride = 3, .jobs = 2, .state = folder / "state"};
        for (const std::string& text : texts) made.conditions.push_back(value_of(parse_condition(text, 1)));
        return made;
    }

    const ScratchFolder folder;
    const Search search = search_with({"max(map_seed % 4) == 0", "max(1 / (map_seed - 24) + 0.1) > -1"});
    const Settings settings = settings_of("nauvis", 0);
};

TEST_F(ResumedSearch, GivesEachHitOnceWhereverItsFileWasCut) {
    const SeedHits all = hits_among(searched(search, {}));
    ASSERT_EQ(all.size(), 5);
    EXPECT_EQ(all[1].second[1], HUGE_VAL);
    const std::string whole = read_text(search.state);
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        folder.write("state", whole.substr(0, size));
        EXPECT_EQ(hits_among(searched(search, {})), all) << size;
        EXPECT_EQ(value_of(SearchState::open(stock(), settings, search)).tried(), 20) << size;
    }
    std::string damaged = whole;
    damaged.replace(whole.find("hit 36"), 3, 3, '\0');
    folder.write("state", damaged);
    EXPECT_EQ(hits_among(searched(search, {})), all);
}

TEST_F(ResumedSearch, TriesNoSeedThatIsDone) {
    SearchState state = value_of(SearchState::open(stock(), settings, search));
    SearchState twin = value_of(SearchState::open(stock(), settings, search));
    const std::vector<SeedResult> invented{{6, true, {1, 2}}, {51}};
    value_of(state.add(invented));
    value_of(twin.add(std::span(invented).first(1)));
    for (const SeedResult& wrong :
         {SeedResult{51}, SeedResult{55}, SeedResult{63}, SeedResult{54, true, {1}}})
        EXPECT_THAT(error_of(state.add({&wrong, 1})), HasSubstr("not yet done"));

    Search watched = search;
    std::vector<std::uint64_t> reports;
    watched.progress = [&](std::uint64_t done, std::uint64_t /*total*/) { reports.push_back(done); };
    std::vector<std::uint32_t> told;
    for (const SeedResult& result : value_of(searched(watched, {}))) told.push_back(result.seed);
    EXPECT_THAT(told, ElementsAre(6, 54, 57, 60));
    EXPECT_EQ(std::pair(reports.front(), reports.back()), std::pair(std::uint64_t{17}, std::uint64_t{20}));
}

TEST_F(ResumedSearch, IsToldFromEveryOtherSearch) {
    std::set<std::string> identities;
    const auto is_new = [&](const Definitions& definitions, const Settings& own, const Search& which) {
        return identities.insert(search_identity(definitions, own, which)).second;
    };
    EXPECT_TRUE(is_new(stock(), settings, search));
    Search other = search;
    other.jobs = 1;
    other.fast_stages = false;
    EXPECT_FALSE(is_new(Definitions::stock(), settings, other));
    for (const auto change : std::initializer_list<void (*)(Search&)>{
             [](Search& s) { ++s.first_seed; }, [](Search& s) { ++s.last_seed; },
             [](Search& s) { ++s.stride; }, [](Search& s) { ++s.center_y; }, [](Search& s) { ++s.step; },
             [](Search& s) { s.stage = Stage::queue; }, [](Search& s) { s.conditions[0].bound = 1e-9; },
             [](Search& s) { ++s.conditions[1].radius; }}) {
        change(other);
        EXPECT_TRUE(is_new(stock(), settings, other));
    }
    for (const char* change : {"control:coal:size=2", "version=2.0", "property:aux=1", "starting_points=0,1"})
        EXPECT_TRUE(is_new(stock(), settings_of("nauvis", 0, change), search)) << change;
    const Definitions one = value_of(stock().with("a = 1"));
    const std::string dump = read_text(own_data("factorio/modded-dump.json"));
    for (const auto& definitions :
         {one, value_of(one.with("b = 1")), value_of(stock().with("b = 1")),
          value_of(Definitions::from_dump(dump)), value_of(Definitions::from_dump(dump + " "))})
        EXPECT_TRUE(is_new(definitions, settings, search));
}

TEST_F(ResumedSearch, LeavesAnyOtherFileAsItIs) {
    value_of(searched(search_with({"max(x) > 0"}), {}));
    for (const auto& [text, why] : {std::pair(read_text(search.state), "a search with other seeds"),
                                    {"urtext-search 2 0\n", "other than version 1"},
                                    {"my notes", "not the state of a search"}}) {
        folder.write("state", text);
        EXPECT_THAT(error_of(searched(search, {})), HasSubstr(why));
        EXPECT_EQ(read_text(search.state), text);
    }
}

}  // namespace
}  // namespace urtext::testing
