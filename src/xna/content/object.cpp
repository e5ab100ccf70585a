#include <algorithm>

#include "xna/content/structure_layout.hpp"

namespace urtext::xna {

Object Dictionary::find(std::string_view key) const {
    for (const auto& [name, value] : entries) {
        if (const auto* text = name.get<std::string>(); text != nullptr && *text == key) return value;
    }
    return {};
}

const std::string& Structure::type_name() const& {
    return layout_->name;
}

const std::vector<std::string>& Structure::members() const& {
    return layout_->members;
}

Object Structure::at(std::size_t member) const {
    if (member >= members().size()) return {};
    if (!packed_) return values_[member];
    const auto& [offset, value] = layout_->offsets_and_values[member];
    return value.load(packed_ + offset);
}

Object Structure::operator[](std::string_view member) const {
    return at(static_cast<std::size_t>(std::ranges::find(members(), member) - members().begin()));
}

}  // namespace urtext::xna
