// A record of the list has pointers to its class name, its sound, four models, its icon and its title, and
// then its quantity, type and tag. Mods add to its end, so its size is the commonest distance between two of
// them.
#include "urtext/quake3/items.hpp"

#include <map>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/limits.hpp"
#include "quake3/model/module_image.hpp"

namespace urtext::quake3 {
namespace {

bool is_class_name(std::optional<std::string_view> text) {
    const auto belongs = [](char c) {
        return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
    };
    return text && !text->empty() && std::ranges::all_of(*text, belongs);
}

struct Spacing {
    std::size_t count = 0;
    std::size_t example = 0;  ///< The address of such a record.
};

}  // namespace

Result<std::vector<Item>> find_items(Bytes module, std::string_view name) {
    return guarded(name, [&] {
        const ModuleImage image(module);
        const std::size_t pointer = image.pointer_size();
        const std::size_t type_offset = 8 * pointer + 4;
        const auto model_in = [&](std::size_t record, std::size_t index) {
            return image.text_from(record + (2 + index) * pointer).value_or("");
        };
        std::map<std::size_t, Spacing> spacings;
        std::optional<std::size_t> last;
        for (std::size_t address = 0; address < image.size(); address += pointer) {
            if (!is_class_name(image.text_from(address)) || !ends_without_case(model_in(address, 0), ".md3"))
                continue;
            if (last && address - *last >= type_offset + 8)
                ++spacings.try_emplace(address - *last, Spacing{0, address}).first->second.count;
            last = address;
        }
        if (spacings.empty())
            fail(ErrorCode::not_found, Code::no_item_list, {}, "the module has no list of items");
        const auto& [stride, spacing] =
            *std::ranges::max_element(spacings, {}, [](const auto& entry) { return entry.second.count; });

        std::size_t record = spacing.example;
        while (record >= stride && image.text_from(record - stride)) record -= stride;
        std::vector<Item> items(1);
        for (; image.text_from(record); record += stride) {
            if (items.size() > limits::module_items)
                fail(ErrorCode::limit, {}, "its list has more than {} items", limits::module_items);
            items.push_back({std::string(*image.text_from(record)),
                             static_cast<Item::Type>(image.integer_at(record + type_offset)),
                             image.integer_at(record + type_offset + 4), std::string(model_in(record, 0)),
                             std::string(model_in(record, 1))});
        }
        return items;
    });
}

}  // namespace urtext::quake3
