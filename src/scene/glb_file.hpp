#pragma once

#include <map>
#include <span>

#include "report/json_writer.hpp"
#include "urtext/core/bytes.hpp"

namespace urtext::scene {

/// The JSON and the binary chunk of a .glb, as they grow.
class GlbFile {
public:
    enum class Use { other = 0, vertices = 34962, indices = 34963 };

    /// Appends to one of the lists at the top, such as "nodes", and gives the index. `list` is a literal.
    std::size_t add(std::string_view list, const Record& item);
    /// Gives the index of a buffer view. The bytes are not copied before finish().
    std::size_t add_view(Blob bytes, Use use = Use::other);

    /// Gives the index of an accessor. Items are numbers or arrays of them; `more` adds to its fields.
    template <class Item>
    std::size_t add_accessor(std::vector<Item> items, Use use, Record more = {}) {
        const auto owner = std::make_shared<const std::vector<Item>>(std::move(items));
        const Bytes bytes(reinterpret_cast<const std::uint8_t*>(owner->data()),
                          std::span(*owner).size_bytes());
        more.push_back({"bufferView", add_view(Blob(bytes, owner), use)});
        more.push_back({"count", owner->size()});
        if constexpr (std::is_arithmetic_v<Item>) {
            return add_typed(std::move(more), std::is_floating_point_v<Item>, sizeof(Item), 1);
        } else {
            using Number = typename Item::value_type;
            return add_typed(std::move(more), std::is_floating_point_v<Number>, sizeof(Number),
                             Item().size());
        }
    }

    /// Throws a Failure if it is too large for the format.
    Blob finish();

private:
    struct TopList {
        JsonWriter json;
        std::size_t size = 0;
    };

    std::vector<std::string> finish_json();
    std::size_t add_typed(Record accessor, bool is_float, std::size_t number_bytes, std::size_t numbers);

    std::map<std::string_view, TopList> lists_;
    std::vector<Blob> views_;
    std::uint64_t binary_bytes_ = 0;
};

}  // namespace urtext::scene
