#include "quake3/model/model_files.hpp"

#include <fmt/format.h>

#include "files/names.hpp"
#include "quake3/material/script.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::string_view players_folder = "models/players/";

std::pair<std::string_view, std::string_view> model_and_skin(std::string_view player) {
    const std::size_t slash = player.rfind('/');
    if (slash == std::string_view::npos) return {player, "default"};
    return {player.substr(0, slash), player.substr(slash + 1)};
}

SkinnedFile part_in(std::string_view folder, std::string_view part, std::string_view skin) {
    return {fmt::format("{}{}/{}.md3", players_folder, folder, part),
            fmt::format("{}{}/{}_{}.skin", players_folder, folder, part, skin)};
}

}  // namespace

std::vector<std::string> detail_files(const SearchPath& files, const std::string& model) {
    std::vector<std::string> names{model};
    for (const int level : {1, 2}) {
        std::string name = fmt::format("{}_{}.md3", without_extension(model), level);
        if (files.find_if_any(name)) names.push_back(std::move(name));
    }
    return names;
}

SkinnedFile with_default_skin(const SearchPath& files, const std::string& model) {
    std::string_view stem = without_extension(model);
    if (stem.ends_with("_1") || stem.ends_with("_2")) stem.remove_suffix(2);
    const std::string skin = fmt::format("{}_default.skin", stem);
    return {model, files.find_if_any(skin) ? skin : ""};
}

std::optional<SkinnedFile> wearer_of(const SearchPath& files, const std::string& skin) {
    const std::size_t start = skin.size() - last_part_of(skin).size();
    for (std::size_t end = without_extension(skin).size(); end != std::string::npos && end > start;
         end = skin.rfind('_', end - 1)) {
        std::string model = skin.substr(0, end) + ".md3";
        if (files.find_if_any(model)) return SkinnedFile{std::move(model), skin};
    }
    return std::nullopt;
}

PlayerFiles player_files(const SearchPath& files, std::string_view player, std::string_view head) {
    const auto [model, skin] = model_and_skin(player);
    auto [head_model, head_skin] = model_and_skin(head.empty() ? player : head);
    PlayerFiles parts{part_in(model, "lower", skin), part_in(model, "upper", skin),
                      part_in(head_model, "head", head_skin),
                      fmt::format("{}{}/animation.cfg", players_folder, model)};
    if (head_model.starts_with('*')) head_model.remove_prefix(1);
    const std::string own_head = fmt::format("{0}heads/{1}/{1}.md3", players_folder, head_model);
    if (!files.find_if_any(parts.head.model) && files.find_if_any(own_head))
        parts.head = {own_head, part_in(fmt::format("heads/{}", head_model), "head", head_skin).skin};
    return parts;
}

std::optional<std::string> player_of_skin(std::string_view skin) {
    constexpr std::string_view legs = "lower_";
    const std::vector<std::string_view> parts = parts_of(skin);
    if (parts.size() != 4 || !starts_without_case(skin, players_folder) ||
        !starts_without_case(parts[3], legs))
        return std::nullopt;
    return fmt::format("{}/{}", parts[2], without_extension(parts[3]).substr(legs.size()));
}

}  // namespace urtext::quake3
