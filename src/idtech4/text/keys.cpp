#include "idtech4/text/keys.hpp"

#include <algorithm>

#include "core/array_builder.hpp"
#include "core/ascii.hpp"
#include "core/c_numbers.hpp"

namespace urtext::idtech4 {

Keys to_keys(std::vector<KeyValue> pairs, Repeat repeat) {
    Keys keys;
    keys.pairs.reserve(pairs.size());
    TextMap<std::size_t> places;
    for (KeyValue& pair : pairs) {
        if (pair.key.empty()) continue;
        const auto [place, is_new] = places.try_emplace(lower_case(pair.key), keys.pairs.size());
        if (is_new) {
            keys.pairs.push_back(std::move(pair));
        } else if (repeat == Repeat::replaces) {
            keys.pairs[place->second].value = std::move(pair.value);
        }
    }
    return keys;
}

Keys read_keys(Lexer& lexer) {
    std::vector<KeyValue> pairs;
    lexer.expect('{', "keys");
    while (!lexer.accept('}')) {
        std::string key(lexer.read_string("key"));
        pairs.push_back({std::move(key), std::string(lexer.read_word("value"))});
    }
    return to_keys(std::move(pairs), Repeat::replaces);
}

Vec3 vector_in(std::string_view value) {
    Vec3 vector{};
    for (float& component : vector) component = static_cast<float>(take_double(value));
    return vector;
}

}  // namespace urtext::idtech4
