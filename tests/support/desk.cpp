#include "support/desk.hpp"

#include "platform/platform.hpp"
#include "support/bsp_builder.hpp"
#include "support/results.hpp"

namespace urtext::testing {

Outcome Desk::run(const std::string& script, std::string_view input) const {
    const std::string preamble =
        R"(cd "$1" && export PATH=$2:$PATH TMPDIR=$3 XDG_CACHE_HOME=$3 MODULE=$4 && set -- || exit 99
until_true() { for _ in {1..6000}; do eval "$1" && return; sleep 0.01; done; return 1; }
)";
    return run_program({"bash", "-c", preamble + script, "bash", platform::to_utf8(path()),
                        platform::to_utf8(command_path().parent_path()), platform::to_utf8(own_.path()),
                        platform::to_utf8(openarena_native_module())},
                       input);
}

void Desk::write_all(const std::string& folder, const GameFiles& files) const {
    for (const auto& [name, content] : files)
        write(platform::to_utf8(platform::to_path(folder) / platform::to_path(name)), content);
}

GameFiles Desk::files_in(std::string_view folder) const {
    GameFiles files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path() / folder)) {
        if (entry.is_regular_file())
            files[platform::to_utf8(entry.path().lexically_relative(path() / folder))] =
                read_text(entry.path());
    }
    return files;
}

std::string map_with(const std::vector<std::string>& materials, const std::string& world_keys,
                     const std::string& entities) {
    BspBuilder map = sample_map();
    map.bsp.fogs[0].shader = map.bsp.shaders[0].name;
    for (const std::string& material : materials) map.add_triangle(material);
    map.bsp.entity_text = R"({ "classname" "worldspawn" )" + world_keys + R"( }
{ "classname" "info_player_deathmatch" "origin" "-200 -200 40" }
)" + entities;
    return map.file();
}

GameFiles members_of(const std::string& zip) {
    const Archive archive = value_of(Archive::parse(Blob({zip.begin(), zip.end()}), "archive"));
    GameFiles files;
    for (const Archive::Member& member : archive.members())
        files[std::string(member.name)] = value_of(archive.read(member)).text();
    return files;
}

}  // namespace urtext::testing
