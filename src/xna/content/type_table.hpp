// From the name of a reader or a type to how its values lie in a payload. All here throws a Failure.
#pragma once

#include <set>

#include "xna/content/payload.hpp"
#include "xna/content/schema.hpp"

namespace urtext::xna {

struct BuiltInType;

/// The sets of types that one file is read with.
struct TypeScope {
    /// Null if none declares it.
    const GameType* find(const TypeName& type) const;
    /// Null unless it is a game's own reader that one of them declares.
    const std::string* type_read_by(const TypeName& reader) const;
    /// As a schema spells it, with the names of any one of the layers.
    TypeName read_type(std::string_view text) const;

    /// Of two declarations of one origin, the earlier counts.
    std::vector<std::shared_ptr<const KnownTypes>> layers;
};

struct TypeLayout {
    enum class Kind {
        unknown,
        built_in,
        in_code,
        enumeration,
        structure,
        list,
        grid,
        dictionary,
        nullable,
        bare,
        boxed
    };

    struct Member {
        std::string name;
        const TypeLayout* layout;
        bool is_shared;
    };

    TypeName type;
    std::string name;
    Kind kind = Kind::unknown;
    /// Then it is stored without a reader's number, except where any object may stand.
    bool is_value = false;
    const BuiltInType* built_in = nullptr;  ///< Also an enum's integer.
    const GameType* own = nullptr;
    /// Its element; or a dictionary's key and value.
    const TypeLayout* first = nullptr;
    const TypeLayout* last = nullptr;
    /// TypeTable::members_of() fills it.
    mutable std::optional<std::vector<Member>> members = {};
};

/// For one file, and one thread.
class TypeTable {
public:
    TypeTable(ReaderList list, TypeScope scope);

    const ReaderList& list() const { return list_; }
    const TypeScope& scope() const { return scope_; }

    const TypeLayout& of(const TypeName& type);
    /// Of the reader with that number, from 1. Null if nothing says what it reads.
    const TypeLayout* of_reader(std::size_t number);
    /// Reads the number that starts an object, and gives it with its layout, or 0 with null.
    std::pair<std::size_t, const TypeLayout*> read_reader(Reader& in, std::string_view field);
    /// The first reader that reads it, or 0.
    std::size_t reader_of(const TypeLayout& layout);
    /// Gives its number.
    std::size_t add_reader(ListedReader reader);

    /// Of a structure, those of its base first. They are found only now, since a type may lead to ever more.
    const std::vector<TypeLayout::Member>& members_of(const TypeLayout& layout);

    /// For a layout of the kind `unknown`.
    [[noreturn]] void refuse(const TypeLayout& layout, const Place& place) const;

private:
    const TypeLayout* read_by(const TypeName& reader);
    void fill(TypeLayout& layout);
    void add_members(const TypeLayout& layout, std::size_t depth, std::vector<TypeLayout::Member>& members);

    ReaderList list_;
    TypeScope scope_;
    std::map<std::string, TypeLayout, std::less<>> layouts_;
    std::vector<std::optional<const TypeLayout*>> read_by_readers_;
    std::map<const TypeLayout*, std::size_t> first_readers_;
    std::size_t indexed_readers_ = 0;
    /// The types that have a reflective reader, each with its assembly.
    std::map<std::string, std::string, std::less<>> reflective_;
    std::uint64_t member_count_ = 0;
};

}  // namespace urtext::xna
