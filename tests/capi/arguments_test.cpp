// Calls every function rightly, and then with each argument in turn null, short, huge or of another kind.
#include <regex>
#include <set>

#include "capi/support.hpp"
#include "support/exchange_builder.hpp"
#include "support/quake3_models.hpp"
#include "support/sample_games.hpp"

namespace urtext::testing {
namespace {

template <class T, class... Types>
constexpr bool is_among = (std::is_same_v<std::remove_const_t<T>, Types> || ...);

template <class T>
constexpr bool is_handle =
    is_among<T, urtext_result, urtext_monitor, urtext_source, urtext_game, urtext_level, urtext_collision,
             urtext_shape, urtext_module, urtext_surface, urtext_search_state>;

template <class T>
concept StartsWithItsSize =
    !is_handle<T> && !is_among<T, urtext_text, urtext_file> && requires(T options) { options.size; };

template <class T>
T defaults() {
    return {sizeof(T)};
}

class EveryFunction : public ::testing::Test {
protected:
    /// The error is added to the arguments.
    template <class... Parameters>
    void probe(const std::string& name, urtext_status (*function)(Parameters...), const auto&... arguments) {
        SCOPED_TRACE(name);
        probed.insert(name);
        const std::tuple<Parameters...> good(arguments..., &error);
        const auto call = [&](const std::tuple<Parameters...>& all) {
            const urtext_status status = std::apply(function, all);
            EXPECT_EQ(error == nullptr ? URTEXT_OK : error->status, status);
            message = error == nullptr ? "" : error->description.data;
            urtext_error_free(std::exchange(error, nullptr));
            std::apply([&](auto... each) { (release_made(each, status), ...); }, all);
            return status;
        };
        ASSERT_EQ(call(good), URTEXT_OK) << message;
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (spoil<Index>(name, good, call), ...);
        }(std::make_index_sequence<sizeof...(arguments)>());
    }

    std::set<std::string> probed;
    urtext_error* error = nullptr;
    std::string message;
    const Answer about = made_by(urtext_about);
    const Made<urtext_monitor> monitor = made_by(urtext_monitor_create, nullptr, nullptr);

private:
    template <class T>
    static void release_made(T argument, urtext_status status) {
        if constexpr (std::is_pointer_v<std::remove_pointer_t<T>> &&
                      !std::is_const_v<std::remove_pointer_t<T>> &&
                      is_handle<std::remove_pointer_t<std::remove_pointer_t<T>>>) {
            if (argument == nullptr) return;
            EXPECT_EQ(*argument != nullptr, status == URTEXT_OK);
            urtext_release(*argument);
        }
    }

    template <std::size_t Index>
    void spoil(const std::string& name, const auto& good, const auto& call) {
        using Parameter = std::tuple_element_t<Index, std::remove_cvref_t<decltype(good)>>;
        using T = std::remove_pointer_t<Parameter>;
        const auto with = [&](Parameter value) {
            auto all = good;
            std::get<Index>(all) = value;
            return call(all);
        };
        const auto expect_refusal = [&](Parameter value) {
            const urtext_status status = with(value);
            EXPECT_TRUE(status == URTEXT_INVALID_ARGUMENT || status == URTEXT_LIMIT)
                << "argument " << Index << " gave " << status;
        };
        if constexpr (is_handle<T>) {
            const void* const other =
                is_among<T, urtext_result> ? static_cast<void*>(monitor.get()) : about.get();
            expect_refusal(static_cast<Parameter>(const_cast<void*>(other)));
            const bool is_optional = (is_among<T, urtext_monitor> || name == "urtext_game_pack") && Index > 0;
            is_optional ? static_cast<void>(with(nullptr)) : expect_refusal(nullptr);
        } else if constexpr (StartsWithItsSize<T>) {
            for (const std::size_t size : {std::size_t{0}, sizeof(T) - 1, SIZE_MAX}) {
                std::remove_const_t<T> options = *std::get<Index>(good);
                options.size = size;
                expect_refusal(&options);
            }
            EXPECT_THAT(with(nullptr), ::testing::AnyOf(URTEXT_OK, URTEXT_INVALID_ARGUMENT));
        } else if constexpr (std::is_same_v<Parameter, std::size_t>) {
            expect_refusal(SIZE_MAX - 1);
        } else if constexpr (std::is_pointer_v<Parameter>) {
            if (std::get<Index>(good) != nullptr && !is_among<T, urtext_owner>) expect_refusal(nullptr);
        }
    }
};

#define PROBE(function, ...) probe(#function, function, __VA_ARGS__)

std::set<std::string> declared_functions() {
    const std::string header = read_text(source_folder() / "include/urtext/urtext.h");
    const std::regex declaration(R"(\nURTEXT_API [^(]*(urtext_\w+)\()");
    std::set<std::string> names;
    for (std::sregex_iterator match(header.begin(), header.end(), declaration);
         match != std::sregex_iterator(); ++match)
        names.insert((*match)[1]);
    return names;
}

class Probes : public EveryFunction {
protected:
    void probe_results_and_sources() {
        const Answer file = made_by(urtext_game_read, game.get(), "wall.tga", to_nul);
        urtext_text text{};
        const urtext_array* array = nullptr;
        std::size_t count = 0;
        PROBE(urtext_about, &result);
        PROBE(urtext_result_json, file.get(), URTEXT_JSON_LATIN1, &text);
        PROBE(urtext_result_warnings, file.get(), URTEXT_JSON_SURROGATES, &text);
        PROBE(urtext_result_array, file.get(), "bytes", to_nul, &array);
        PROBE(urtext_result_array_count, file.get(), &count);
        PROBE(urtext_result_array_at, file.get(), 0U, &array);

        urtext_monitor* new_monitor = nullptr;
        std::uint64_t done = 0;
        PROBE(urtext_monitor_create, nullptr, nullptr, &new_monitor);
        PROBE(urtext_monitor_read, watch, &done, &done);

        const std::string folder = platform::to_utf8(scratch.path());
        const urtext_text path = view(folder);
        const urtext_file one{view("a"), "b", 1};
        const urtext_owner owner{};
        const FlatFiles own;
        const auto options = defaults<urtext_game_options>();
        urtext_source* const sources = source.get();
        urtext_source* new_source = nullptr;
        urtext_game* new_game = nullptr;
        PROBE(urtext_source_from_path, path.data, path.size, &new_source);
        PROBE(urtext_source_from_files, "name", 4U, &one, 1U, &owner, &new_source);
        PROBE(urtext_source_from_callbacks, "name", 4U, &own.callbacks, &owner, &new_source);
        PROBE(urtext_game_mount, &path, 1U, &options, &new_game);
        PROBE(urtext_game_from_sources, &sources, 1U, &options, &new_game);
    }

    void probe_files() {
        const auto report = defaults<urtext_report_options>();
        const auto check = defaults<urtext_check_options>();
        const auto scene = defaults<urtext_scene_options>();
        const auto conversion = defaults<urtext_export_options>();
        PROBE(urtext_game_about, game.get(), &result);
        PROBE(urtext_game_scenes, game.get(), &result);
        PROBE(urtext_game_ls, game.get(), "maps/*", to_nul, &result);
        PROBE(urtext_game_read, game.get(), "room", 4U, &result);
        PROBE(urtext_game_which, game.get(), "room", 4U, &result);
        PROBE(urtext_game_info, game.get(), "room", 4U, &result);
        PROBE(urtext_game_report, game.get(), "room", 4U, &report, &result);
        PROBE(urtext_game_check, game.get(), "room", 4U, &check, watch, &result);
        PROBE(urtext_game_needs, game.get(), "room", 4U, &result);
        PROBE(urtext_game_pack, game.get(), "room", 4U, game.get(), &result);
        PROBE(urtext_game_arrays, game.get(), "room", 4U, &result);
        PROBE(urtext_game_texture, game.get(), "wall.tga", to_nul, 0, &result);
        PROBE(urtext_game_scene, game.get(), "room", 4U, &scene, watch, &result);
        PROBE(urtext_game_export, game.get(), "room", 4U, &conversion, watch, &result);
        PROBE(urtext_encode_png, "rgba", 4U, 1U, 1U, &result);

        const auto content = game_of(source_of({{"a.xnb", read_text(own_data("cases/xna/bmfont.xnb"))},
                                                {"a.png", read_text(own_data("stored/0.2/all.png"))}}));
        const urtext_xnb_options packing{sizeof packing};
        const std::string assembly = read_text(own_data("xna/Game.dll"));
        const urtext_text assemblies = view(assembly);
        PROBE(urtext_game_unpack_xnb, content.get(), "a.xnb", to_nul, &result);
        PROBE(urtext_game_pack_xnb, content.get(), "a.png", to_nul, &packing, &result);
        PROBE(urtext_xnb_schema, &assemblies, 1U, &result);
    }

    void probe_levels() {
        // Without options it would write into the user's own cache.
        const urtext_level_options options{.size = sizeof options, .cache = URTEXT_CACHE_OFF};
        const auto load_without_cache = [](const urtext_game* from, const char* target, size_t size,
                                           const urtext_level_options* given, urtext_monitor* watching,
                                           urtext_level** level, urtext_error** failure) {
            const urtext_level_options off{.size = sizeof off, .cache = URTEXT_CACHE_OFF};
            return urtext_game_load(from, target, size, given == nullptr ? &off : given, watching, level,
                                    failure);
        };
        urtext_level* new_level = nullptr;
        probe("urtext_game_load", +load_without_cache, game.get(), "room", 4U, &options, watch, &new_level);
        const Made<urtext_level> level = made_by(urtext_game_load, game.get(), "room", 4U, &options, nullptr);
        PROBE(urtext_level_info, level.get(), &result);
        PROBE(urtext_level_arrays, level.get(), &result);
        PROBE(urtext_level_scene, level.get(), 0U, &result);
        PROBE(urtext_level_texture, level.get(), "wall.tga", to_nul, 0, &result);
        PROBE(urtext_level_texture_names, level.get(), &result);

        const Made<urtext_collision> world = made_by(urtext_level_collision, level.get());
        const Vec3 point{};
        std::int32_t answer = 0;
        const urtext_output room{&answer, 1};
        const urtext_traces traces{sizeof traces, 1, {&point, 1}, {&point, 1}};
        const urtext_hits hits{.size = sizeof hits, .contents = room};
        const urtext_points points{sizeof points, 1, {&point, 1}};
        urtext_collision* new_collision = nullptr;
        PROBE(urtext_game_collision, game.get(), "room", 4U, &new_collision);
        PROBE(urtext_level_collision, level.get(), &new_collision);
        PROBE(urtext_collision_model, world.get(), 0, &new_collision);
        PROBE(urtext_collision_info, world.get(), &result);
        PROBE(urtext_collision_query, world.get(), "leaf 0 0 0", 10U, &result);
        PROBE(urtext_collision_trace, world.get(), &traces, &hits, watch);
        PROBE(urtext_collision_contents, world.get(), &points, &room, watch);
    }

    void probe_shapes() {
        const Made<urtext_game> hall = game_of(source_of(hall_game()));
        const Made<urtext_collision> world = made_by(urtext_game_collision, hall.get(), "hall", 4U);
        const Vec3 numbers{1, 2, 3};
        const Made<urtext_shape> bone = made_by(urtext_shape_create, "bone", 4U, numbers.data(), 2U);
        const urtext_input one{&numbers, 1};
        const urtext_moves moves{sizeof moves, 1, bone.get(), one, {}, {}, {}, {}, one, one, one, one, one};
        const auto stops = defaults<urtext_stops>();
        const auto touches = defaults<urtext_touches>();
        std::int32_t answer = 0;
        const urtext_output room{&answer, 1};
        urtext_shape* new_shape = nullptr;
        urtext_collision* new_collision = nullptr;
        PROBE(urtext_shape_create, "bone", 4U, numbers.data(), 2U, &new_shape);
        PROBE(urtext_shape_collision, bone.get(), &new_collision);
        PROBE(urtext_collision_named_model, world.get(), "lift", 4U, &new_collision);
        PROBE(urtext_collision_sweep, world.get(), &moves, &stops, &touches, watch);
        PROBE(urtext_collision_rotate, world.get(), &moves, &stops, &touches, watch);
        PROBE(urtext_collision_overlap, world.get(), &moves, &room, watch);
        PROBE(urtext_collision_contacts, world.get(), &moves, 4U, &room, &touches, watch);
        PROBE(urtext_game_build_cm, hall.get(), "hall", 4U, 0U, &result);
        PROBE(urtext_game_finished, hall.get(), "maps/hall.proc", to_nul, &result);
    }

    void probe_modules() {
        const auto vm = defaults<urtext_vm_options>();
        const auto play = defaults<urtext_play_options>();
        const Made<urtext_module> module =
            made_by(urtext_game_module, game.get(), "vm/qagame.qvm", to_nul, nullptr, 0U, nullptr);
        urtext_module* new_module = nullptr;
        PROBE(urtext_game_module, game.get(), "vm/qagame.qvm", to_nul, "vm/qagame.map", to_nul, &vm,
              &new_module);
        PROBE(urtext_module_info, module.get(), &result);
        PROBE(urtext_module_call, module.get(), R"({"procedure": 0})", to_nul, watch, &result);
        PROBE(urtext_game_play, game.get(), "map room\n", to_nul, &play, watch, &result);
        const std::string demo = platform::to_utf8(scratch.write("a.dm_68", sample_demo()));
        const Made<urtext_game> nothing = made_by(urtext_game_mount, nullptr, 0U, nullptr);
        PROBE(urtext_game_demo_states, nothing.get(), demo.c_str(), to_nul, 1U, &result);
        PROBE(urtext_game_demo_cut, nothing.get(), demo.c_str(), to_nul, 100, 200, &result);

        const urtext_text key = view("name");
        const auto session = defaults<urtext_session_options>();
        const auto edit = defaults<urtext_position_edit>();
        PROBE(urtext_urt_userinfo, R"(\name\Bob)", to_nul, &key, 1U, &result);
        PROBE(urtext_urt_scan, "%i", to_nul, "12", to_nul, &result);
        PROBE(urtext_urt_session, "1,2", to_nul, &session, &result);
        PROBE(urtext_urt_position, "1,2,3", to_nul, &result);
        PROBE(urtext_urt_positions, source.get(), &result);
        PROBE(urtext_urt_edit_position, "1,2,3,4,5,6", to_nul, &edit, &result);
    }

    void probe_factorio() {
        const std::string exchange = exchange_text(sample_exchange_bytes());
        const auto options = defaults<urtext_surface_options>();
        const auto cliffs = defaults<urtext_cliff_options>();
        const auto map = defaults<urtext_map_options>();
        const auto preview = defaults<urtext_preview_options>();
        const Made<urtext_surface> surface = made_by(urtext_factorio_surface, nullptr);
        const urtext_area area{0, 0, 4, 4};
        const Vec2 point{};
        const urtext_input points{&point, 1};
        const urtext_text condition = view("min(x) < 0 within 2");
        const urtext_search search{sizeof search, &condition, 1};
        urtext_surface* new_surface = nullptr;
        PROBE(urtext_factorio_decode, exchange.c_str(), to_nul, &result);
        const std::string fields =
            R"({"version": [2, 0, 0, 0], "map_gen_settings": {"seed": 1}, "map_settings": {}})";
        PROBE(urtext_factorio_encode, fields.c_str(), to_nul, &result);
        PROBE(urtext_factorio_surface, &options, &new_surface);
        PROBE(urtext_surface_settings, surface.get(), &result);
        PROBE(urtext_surface_map_gen_settings, surface.get(), &result);
        PROBE(urtext_surface_exchange, surface.get(), &result);
        PROBE(urtext_surface_choices, surface.get(), &result);
        PROBE(urtext_surface_field, surface.get(), "x", 1U, &area, 1U, watch, &result);
        PROBE(urtext_surface_eval, surface.get(), "x", 1U, &points, 0U, watch, &result);
        PROBE(urtext_surface_tiles, surface.get(), &area, &map, watch, &result);
        PROBE(urtext_surface_entities, surface.get(), &area, &map, watch, &result);
        PROBE(urtext_surface_quantities, surface.get(), &area, &preview, watch, &result);
        PROBE(urtext_surface_cliffs, surface.get(), &area, &cliffs, watch, &result);
        PROBE(urtext_surface_trace_cliff, surface.get(), 0.0, 0.0, &cliffs, &result);
        PROBE(urtext_surface_preview, surface.get(), &area, &preview, watch, &result);
        PROBE(urtext_surface_search, surface.get(), &search, watch, &result);
        const std::string state_path = platform::to_utf8(scratch / "search");
        urtext_search kept = search;
        kept.state = view(state_path);
        urtext_search_state* new_state = nullptr;
        PROBE(urtext_surface_search_state, surface.get(), &kept, &new_state);
        const Made<urtext_search_state> state = made_by(urtext_surface_search_state, surface.get(), &kept);
        const double measured = -2;
        PROBE(urtext_search_state_add, state.get(), 0U, &measured, 1U);
        PROBE(urtext_search_state_read, state.get(), &result);
    }

    /// Those that have no error.
    void probe_the_rest() {
        EXPECT_EQ(urtext_version(), URTEXT_HEADER_VERSION);
        EXPECT_STREQ(urtext_status_name(URTEXT_CANCELLED), "cancelled");
        EXPECT_STREQ(urtext_status_name(-1), "unknown");
        EXPECT_STREQ(urtext_status_name(URTEXT_CANCELLED + 1), "unknown");
        urtext_error_free(nullptr);
        urtext_retain(nullptr);
        urtext_release(nullptr);
        void* const other = about.get();
        EXPECT_EQ(urtext_monitor_cancel(nullptr), URTEXT_INVALID_ARGUMENT);
        EXPECT_EQ(urtext_monitor_cancel(static_cast<urtext_monitor*>(other)), URTEXT_INVALID_ARGUMENT);
        EXPECT_EQ(urtext_reply_add(nullptr, "", 0), URTEXT_INVALID_ARGUMENT);
        EXPECT_EQ(urtext_reply_add(static_cast<urtext_reply*>(other), "", 0), URTEXT_INVALID_ARGUMENT);
        probed.insert({"urtext_version", "urtext_status_name", "urtext_error_free", "urtext_retain",
                       "urtext_release", "urtext_monitor_cancel", "urtext_reply_add"});
    }

    const ScratchFolder scratch;
    const Made<urtext_source> source = source_of(small_game());
    const Made<urtext_game> game = game_of(source);
    urtext_monitor* const watch = monitor.get();
    urtext_result* result = nullptr;
};

TEST_F(Probes, FindAStatusForEachBadArgumentOfEachFunction) {
    probe_results_and_sources();
    probe_files();
    probe_levels();
    probe_shapes();
    probe_modules();
    probe_factorio();
    probe_the_rest();
    EXPECT_EQ(probed, declared_functions());
}

TEST(Options, OfALaterReleaseAreTakenUnlessTheySetANewMember) {
    struct {
        urtext_game_options known;
        std::uint64_t later;
    } options{{sizeof options}, 0};
    EXPECT_EQ(made_by(urtext_game_mount, nullptr, 0U, &options.known).status, URTEXT_OK);
    options.later = 1;
    EXPECT_EQ(made_by(urtext_game_mount, nullptr, 0U, &options.known).status, URTEXT_UNSUPPORTED);
}

TEST(Options, OfAnEarlierHeaderAreNotReadPastTheirEnd) {
    const urtext_game_options options{.size = offsetof(urtext_game_options, module), .module = {nullptr, 3}};
    EXPECT_EQ(made_by(urtext_game_mount, nullptr, 0U, &options).status, URTEXT_OK);
}

TEST(Options, AreCheckedMemberByMember) {
    const auto mount = [](urtext_game_options options) {
        options.size = sizeof options;
        return made_by(urtext_game_mount, nullptr, 0U, &options).status;
    };
    EXPECT_EQ(mount({.engine = view("quake9")}), URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(mount({.engine = {nullptr, 3}}), URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(mount({.engine = view("xna"), .dialect = view("quake3e")}), URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(mount({.pure_count = 1}), URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(mount({.schema_count = SIZE_MAX}), URTEXT_LIMIT);

    const Made<urtext_game> game = game_of(source_of(small_game()));
    for (const urtext_level_options& options :
         {urtext_level_options{.size = sizeof(urtext_level_options), .cache = 4},
          {.size = sizeof(urtext_level_options), .role = -1}})
        EXPECT_EQ(made_by(urtext_game_load, game.get(), "room", 4U, &options, nullptr).status,
                  URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(made_by(urtext_game_read, game.get(), "room\0x", 6U).status, URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(made_by(urtext_game_texture, game.get(), "wall.tga", to_nul, 1).status,
              URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(made_by(urtext_encode_png, "rgba", 4U, 2U, 1U).status, URTEXT_INVALID_ARGUMENT);
    EXPECT_EQ(made_by(urtext_encode_png, "rgba", 4U, UINT32_MAX, UINT32_MAX).status, URTEXT_LIMIT);
    urtext_text text{};
    EXPECT_EQ(urtext_result_json(made_by(urtext_about).get(), 2, &text, nullptr), URTEXT_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace urtext::testing
