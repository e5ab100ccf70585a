// The C API with owners for its handles, and a small game to ask it about.
#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "platform/platform.hpp"
#include "support/bsp_builder.hpp"
#include "support/folders.hpp"
#include "support/modules.hpp"
#include "support/process.hpp"
#include "support/table.hpp"
#include "urtext/urtext.h"

namespace urtext::testing {

using Json = nlohmann::json;

template <class T>
using Owned = std::shared_ptr<T>;

/// What a call gave that was to make a handle.
template <class T>
struct Made {
    urtext_status status = URTEXT_OK;
    Owned<T> handle;
    std::shared_ptr<urtext_error> error;

    /// Fails the test if there is none.
    T* get() const {
        if (!handle) throw std::runtime_error(error->description.data);
        return handle.get();
    }
};

/// Adds the last two arguments.
template <class... Parameters>
auto made_by(urtext_status (*function)(Parameters...), const auto&... arguments) {
    using T = std::remove_pointer_t<
        std::remove_pointer_t<std::tuple_element_t<sizeof...(Parameters) - 2, std::tuple<Parameters...>>>>;
    T* handle = nullptr;
    urtext_error* error = nullptr;
    const urtext_status status = function(arguments..., &handle, &error);
    return Made<T>{status, Owned<T>(handle, urtext_release), {error, urtext_error_free}};
}

using Answer = Made<urtext_result>;
constexpr std::size_t to_nul = URTEXT_TO_NUL;

inline urtext_text view(std::string_view text) {
    return {text.data(), text.size()};
}

inline std::string json_text(const Answer& answer, urtext_json_style style = URTEXT_JSON_LATIN1) {
    urtext_text text{};
    EXPECT_EQ(urtext_result_json(answer.get(), style, &text, nullptr), URTEXT_OK);
    return {text.data, text.size};
}

inline Json json_of(const Answer& answer) {
    return Json::parse(json_text(answer));
}

inline Json warnings_of(const Answer& answer) {
    urtext_text text{};
    EXPECT_EQ(urtext_result_warnings(answer.get(), URTEXT_JSON_LATIN1, &text, nullptr), URTEXT_OK);
    return Json::parse(text.data);
}

inline const urtext_array* array_of(const Answer& answer, const std::string& name) {
    const urtext_array* array = nullptr;
    if (urtext_result_array(answer.get(), name.c_str(), to_nul, &array, nullptr) != URTEXT_OK)
        throw std::runtime_error("there is no array " + name);
    return array;
}

template <class Row>
std::vector<Row> rows_of(const Answer& answer, const std::string& name) {
    const urtext_array* const array = array_of(answer, name);
    std::vector<Row> rows(array->count);
    for (std::size_t i = 0; i < rows.size(); ++i)
        std::memcpy(&rows[i], static_cast<const char*>(array->data) + i * array->stride, sizeof(Row));
    return rows;
}

inline std::string content_of(const Answer& answer, const std::string& name = "bytes") {
    const urtext_array* const array = array_of(answer, name);
    return {static_cast<const char*>(array->data), array->count * array->stride};
}

/// The command's lines, as a list.
inline Json printed_by(std::vector<std::string> arguments, std::string_view input = {}) {
    arguments.emplace_back("--json");
    const Outcome outcome = run_urtext(arguments, input);
    Json lines = Json::array();
    for (const std::string& line : split(outcome.out, '\n')) lines.push_back(Json::parse(line));
    EXPECT_FALSE(lines.empty()) << outcome.err;
    return lines;
}

inline Made<urtext_game> mounted(const std::filesystem::path& folder) {
    const std::string path = platform::to_utf8(folder);
    const urtext_text text = view(path);
    return made_by(urtext_game_mount, &text, 1U, nullptr);
}

inline Made<urtext_game> game_of(const Made<urtext_source>& source) {
    urtext_source* const handle = source.get();
    return made_by(urtext_game_from_sources, &handle, 1U, nullptr);
}

using Files = std::map<std::string, std::string>;

inline Made<urtext_source> source_of(const Files& files, const urtext_owner* owner = nullptr) {
    std::vector<urtext_file> list;
    for (const auto& [name, content] : files) list.push_back({view(name), content.data(), content.size()});
    return made_by(urtext_source_from_files, "baseq3", to_nul, list.data(), list.size(), owner);
}

/// Red and then half-clear green, in one row.
inline const std::string two_pixels_tga(
    "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x08"
    "\0\0\xff\xff"
    "\0\xff\0\x80",
    26);

/// A floor at z = 0 with the image "wall", and a module whose vmMain does nothing.
inline Files small_game() {
    BspBuilder map = sample_map();
    map.add_triangle("wall");
    const quake3::Assembled module = value_of(quake3::assemble(R"(
vmMain: ENTER 8; CONST 0; LEAVE 8
spin:   ENTER 8
again:  CONST 0; CONST 0; EQ again; CONST 0; LEAVE 8
divide: ENTER 8; LOCAL 16; LOAD4; LOCAL 20; LOAD4; DIVI; LEAVE 8
# Gives 0 + 1 + ... + (n - 1), and n once more as a float has counted it.
sum:    ENTER 24; LOCAL 8; CONST 0; STORE4; LOCAL 12; CONST 0; STORE4; LOCAL 16; CONST 0; STORE4
round:  LOCAL 12; LOCAL 12; LOAD4; LOCAL 8; LOAD4; ADD; STORE4
        LOCAL 16; LOCAL 16; LOAD4; CONST 1.0; ADDF; STORE4
        LOCAL 8; LOCAL 8; LOAD4; CONST 1; ADD; STORE4
        LOCAL 8; LOAD4; LOCAL 32; LOAD4; LTI round
        LOCAL 12; LOAD4; LOCAL 16; LOAD4; CVFI; ADD; LEAVE 24
)"));
    return {{"maps/room.bsp", map.file()},
            {"wall.tga", two_pixels_tga},
            {"vm/qagame.qvm", std::string(as_text(module.file))},
            {"vm/qagame.map", module.map}};
}

/// Notes each report, and cancels at one of them.
struct Watcher {
    explicit Watcher(std::size_t cancelling_report = SIZE_MAX) : last(cancelling_report) {}

    static std::int32_t tell(void* user, std::uint64_t done, std::uint64_t total) {
        auto& self = *static_cast<Watcher*>(user);
        self.reports.emplace_back(done, total);
        return self.reports.size() == self.last ? 1 : 0;
    }

    std::size_t last;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> reports;
    Made<urtext_monitor> monitor = made_by(urtext_monitor_create, tell, this);
};

/// A file system of one folder.
struct FlatFiles {
    static urtext_status stat(void* user, const char* name, size_t size, uint64_t* file_size,
                              uint32_t* is_folder) {
        const Files& files = static_cast<FlatFiles*>(user)->files;
        *is_folder = size == 0 ? 1 : 0;
        if (files.contains(name)) *file_size = files.at(name).size();
        return size == 0 || files.contains(name) ? URTEXT_OK : URTEXT_NOT_FOUND;
    }

    static urtext_status list(void* user, const char* /*name*/, size_t /*size*/, urtext_reply* reply) {
        for (const auto& [name, content] : static_cast<FlatFiles*>(user)->files)
            urtext_reply_add(reply, name.data(), name.size());
        return URTEXT_OK;
    }

    static urtext_status read(void* user, const char* name, size_t /*size*/, urtext_reply* reply) {
        const auto& self = *static_cast<FlatFiles*>(user);
        if (self.reader) return self.reader(reply);
        for (const char& byte : self.files.at(name)) urtext_reply_add(reply, &byte, 1);
        return URTEXT_OK;
    }

    Made<urtext_source> source() {
        const urtext_owner owner{this, [](void* user) { ++static_cast<FlatFiles*>(user)->releases; }};
        return made_by(urtext_source_from_callbacks, "own", to_nul, &callbacks, &owner);
    }

    Files files;
    std::function<urtext_status(urtext_reply*)> reader = {};
    urtext_callbacks callbacks{sizeof callbacks, stat, list, read};
    int releases = 0;
};

}  // namespace urtext::testing
