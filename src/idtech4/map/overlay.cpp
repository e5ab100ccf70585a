#include "idtech4/map/overlay.hpp"

#include <set>

#include "core/array_builder.hpp"
#include "core/ascii.hpp"
#include "idtech4/text/keys.hpp"

namespace urtext::idtech4 {
namespace {

// An empty value removes its key.
void change_keys(Keys& keys, const Keys& changes) {
    std::set<std::string> removed;
    for (const KeyValue& pair : changes.pairs) {
        if (pair.value.empty()) removed.insert(lower_case(pair.key));
        if (!equal_without_case(pair.key, "name")) keys.pairs.push_back(pair);
    }
    std::erase_if(keys.pairs, [&](const KeyValue& pair) { return removed.contains(lower_case(pair.key)); });
    keys = to_keys(std::move(keys.pairs), Repeat::replaces);
}

}  // namespace

Map with_overlay(Map map, const Map& overlay) {
    const auto name_of_entity = [](const Entity& entity) {
        return lower_case(entity.keys.find("name").value_or(""));
    };
    TextMap<std::size_t> places;
    for (std::size_t i = 0; i < map.entities.size(); ++i) places.emplace(name_of_entity(map.entities[i]), i);
    for (const Entity& extra : overlay.entities) {
        const std::string name = name_of_entity(extra);
        if (const auto place = places.find(name); !name.empty() && place != places.end()) {
            change_keys(map.entities[place->second].keys, extra.keys);
        } else if (!equal_without_case(extra.keys.find("classname").value_or(""), "worldspawn")) {
            places.emplace(name, map.entities.size());
            map.entities.push_back({extra.keys, {}});
        }
    }
    return map;
}

}  // namespace urtext::idtech4
