#pragma once

#include "urtext/core/bytes.hpp"
#include "urtext/xna/object.hpp"

namespace urtext::xna {

/// A value that lies in the file as it does in memory.
struct PlainValue {
    std::size_t size = 0;
    Object (*load)(const std::uint8_t*) = nullptr;
};

/// A structure of nothing but plain values, such as each of thousands of keyframes, stays in the payload.
/// As objects they would take six times the room.
struct Structure::Layout {
    std::string name;
    std::vector<std::string> members = {};
    std::vector<std::pair<std::size_t, PlainValue>> offsets_and_values = {};
    Blob payload = {};

    static Structure instance(std::shared_ptr<const Layout> layout, ObjectList values,
                              const std::uint8_t* packed) {
        return {std::move(layout), std::move(values), packed};
    }
};

}  // namespace urtext::xna
