// What each type looks like in the JSON of an unpacked asset. Both directions follow it.
#pragma once

#include <unordered_map>

#include "report/json_tree.hpp"
#include "urtext/image/texture.hpp"
#include "xna/content/type_table.hpp"

namespace urtext::xna {

/// Of the JSON's layout, which it holds under the key "urtext".
constexpr std::int64_t unpacked_version = 1;

struct Form {
    enum class Kind {
        collection,  ///< Its layout says which.
        fields,
        integer,
        single,
        real,
        boolean,
        character,
        text,
        matrix,
        texture,
        sound,
        file,       ///< Bytes after their number.
        text_file,  ///< A string.
        stride,     ///< An int that the next `vertices` need.
        vertices,   ///< Bytes after the number of vertices.
        bones,      ///< A list whose length the next two need.
        per_bone,   ///< A list without a length.
        bone_link,
    };

    /// Whether it is written as a record, which can then hold "$type" among its own keys.
    bool is_record() const { return keys.has_value(); }

    Kind kind = Kind::collection;
    /// The structure that has the fields, or the element of `bones` and `per_bone`.
    const TypeLayout* layout = nullptr;
    std::optional<JsonKeys> keys = {};
    std::string_view extension = {};  ///< Of a file. Empty for an effect, whose content tells.
    TextureKind texture_kind = TextureKind::flat;
    // Of an integer. Its values are kept as the bits that the file has.
    std::size_t bytes = 0;
    bool is_signed = false;
    std::map<std::uint64_t, std::string_view> names = {};
    std::map<std::string_view, std::uint64_t> values = {};
};

/// For one file, and one thread. All here throws a Failure.
class Forms {
public:
    Forms(ReaderList readers, TypeScope scope, const Header& header);

    const Form& of(const TypeLayout& layout);
    /// What the root is taken for unless it says otherwise: what the first reader reads. It may be null.
    const TypeLayout* usual_root() { return types.list().readers.empty() ? nullptr : types.of_reader(1); }

    TypeTable types;

private:
    Form make(const TypeLayout& layout);
    Form fields_of(const TypeLayout& structure);

    bool is_before_xna_4_;
    std::unordered_map<const TypeLayout*, Form> forms_;
};

/// The bits of the NaN that .NET makes, which JSON calls "NaN". Another has its bits after that word.
template <class Float>
constexpr std::uint64_t usual_nan = sizeof(Float) == 4 ? 0xffc00000U : 0xfff8000000000000U;

}  // namespace urtext::xna
