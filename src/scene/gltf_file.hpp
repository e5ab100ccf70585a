#pragma once

#include <map>
#include <set>
#include <span>

#include "core/fast_hash.hpp"
#include "core/writer.hpp"
#include "report/json_writer.hpp"
#include "urtext/scene/scene.hpp"

namespace urtext::scene {

/// The JSON and the binary data of a .glb or a .gltf, as they grow.
class GltfFile {
public:
    enum class Use { other = 0, vertices = 34962, indices = 34963 };

    struct Picture {
        std::string name;
        Blob content;
        bool is_jpeg = false;  ///< Or else PNG.
    };

    /// The extension, which also serves as the name of its list.
    static constexpr std::string_view lights = "KHR_lights_punctual";

    /// With a `stem` it is a .gltf, whose other files have names that start so.
    explicit GltfFile(std::optional<std::string_view> stem = {}) : stem_(stem) {}

    /// Appends to one of the lists at the top, such as "nodes", and gives the index. `list` is a literal.
    std::size_t add(std::string_view list, const Record& item);
    void add_picture(Picture picture);
    /// An item's field "extensions". `name` is a literal.
    Field extension(std::string_view name, Record content);

    /// Gives the index of an accessor, which is an earlier one if that has the same items. Those are numbers
    /// or arrays of them; `more` adds to its fields.
    template <class Item>
    std::size_t add_accessor(std::vector<Item> items, Use use, Record more = {}) {
        const auto owner = std::make_shared<const std::vector<Item>>(std::move(items));
        const Blob bytes(
            {reinterpret_cast<const std::uint8_t*>(owner->data()), std::span(*owner).size_bytes()}, owner);
        if constexpr (std::is_arithmetic_v<Item>) {
            return add_typed(bytes, {use, std::is_floating_point_v<Item>, sizeof(Item), 1}, std::move(more));
        } else {
            using Number = typename Item::value_type;
            return add_typed(bytes, {use, std::is_floating_point_v<Number>, sizeof(Number), Item().size()},
                             std::move(more));
        }
    }

    /// Throws a Failure if it is too large for the format.
    Blob finish_glb();
    std::vector<LooseFile> finish_loose();

private:
    struct TopList {
        JsonWriter json;
        std::size_t size = 0;
    };

    struct Layout {
        Use use;
        bool is_float;
        std::size_t number_bytes, numbers;

        auto operator<=>(const Layout&) const = default;
    };

    /// The bytes are not copied before the end.
    std::size_t add_view(Blob bytes, Use use);
    std::size_t add_typed(const Blob& bytes, const Layout& layout, Record accessor);
    std::string uri_of(std::string_view suffix) const;
    std::vector<std::string> finish_json();
    void write_views(Writer& file);

    std::optional<std::string> stem_;
    std::vector<LooseFile> loose_;
    std::set<std::string> picture_labels_;
    std::set<std::string_view> extensions_;
    std::map<std::tuple<Hash128, Layout, std::size_t>, std::size_t> accessors_;
    std::map<std::string_view, TopList> lists_;
    std::vector<Blob> views_;
    std::uint64_t binary_bytes_ = 0;
};

}  // namespace urtext::scene
