#pragma once

#include <map>
#include <span>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "urtext/quake3/entities.hpp"

namespace urtext::quake3 {

inline Vec3 origin_of(const Entity& entity) {
    return entity.find_vector("origin").value_or(Vec3{});
}

inline float number_under(const Entity& entity, std::string_view key, float for_zero = 0) {
    const auto number = static_cast<float>(leading_double(entity.find(key).value_or("")));
    return number != 0 ? number : for_zero;
}

/// What entities point to. They must outlive this.
class Targets {
public:
    explicit Targets(std::span<const Entity> entities) {
        for (const Entity& entity : entities) {
            if (const auto name = entity.find("targetname")) named_.emplace(lower_case(*name), &entity);
        }
    }

    /// The first that has the name in its "target", or null.
    const Entity* of(const Entity& entity) const {
        const std::optional<std::string_view> name = entity.find("target");
        const auto found = name ? named_.find(lower_case(*name)) : named_.end();
        return found == named_.end() ? nullptr : found->second;
    }

private:
    std::map<std::string, const Entity*> named_;
};

}  // namespace urtext::quake3
