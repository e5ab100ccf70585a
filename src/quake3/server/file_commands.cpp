// The console's commands about the game's files.
#include <algorithm>
#include <map>

#include "files/names.hpp"
#include "quake3/search/folder_list.hpp"
#include "quake3/server/commands.hpp"

namespace urtext::quake3 {

void Server::State::Commands::dir() {
    if (arguments() < 1 || arguments() > 2) return answer("usage: dir <directory> [extension]\n");
    server_.host_work.add(cost::listing);
    answer(fmt::format("Directory of {} {}\n---------------\n", word(1), word(2)));
    for (const std::string& name : listed_names(server_.files.search_path(), word(1), word(2)))
        answer(name + '\n');
}

void Server::State::Commands::fdir() {
    if (arguments() == 0) return answer("usage: fdir <filter>\nexample: fdir *q3dm*.bsp\n");
    const Listing copies = server_.files.search_path().list_copies();
    require_readable(copies.warnings);
    server_.host_work.add(cost::listing + cost::file_listed * std::ssize(copies));
    const std::string filter = fold_name(word(1));
    std::map<std::string, std::string> by_upper_case;
    for (const FoundFile& file : copies) {
        std::string name = file.member ? fold_name(file.name) : file.name;
        if (!file.member && name.find('/') == std::string::npos) name.insert(0, "/");
        if (by_upper_case.size() == most_listed_files || !matches_console_filter(filter, name)) continue;
        std::string key = name;
        std::ranges::transform(key, key.begin(), to_upper);
        by_upper_case.emplace(std::move(key), std::move(name));
    }
    answer("---------------\n");
    for (const auto& [key, name] : by_upper_case) answer(name + '\n');
    answer(fmt::format("{} files listed\n", by_upper_case.size()));
}

void Server::State::Commands::which() {
    if (word(1).empty()) return answer("Usage: which <file>\n");
    server_.host_work.add(cost::file);
    const std::string name = word(1).substr(fold_character(word(1)[0]) == '/' ? 1 : 0);
    const std::optional<FoundFile> file = server_.files.search_path().find_if_any(name);
    answer(file ? fmt::format("File \"{}\" found {} \"{}\"\n", name, file->member ? "in" : "at",
                              file->source->name())
                : fmt::format("File not found: \"{}\"\n", name));
}

void Server::State::Commands::path() {
    answer("We are looking in the current search path:\n");
    for (const Mount& mount : server_.files.search_path().mounts()) {
        const Archive* pk3 = mount.source->archive();
        answer(mount.source->name() + (pk3 ? fmt::format(" ({} files)\n", pk3->members().size()) : "\n"));
    }
    answer("\n");
}

void Server::State::Commands::touch_file() {
    if (arguments() != 1) return answer("Usage: touchFile <file>\n");
    server_.host_work.add(cost::file);
    server_.files.note_read(word(1));
}

}  // namespace urtext::quake3
