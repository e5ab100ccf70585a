// From JSON to the objects of a payload. All here throws a Failure.
#pragma once

#include "core/work_budget.hpp"
#include "xna/packing/forms.hpp"
#include "xna/packing/media.hpp"

namespace urtext::xna {

/// A string, or the bytes that {"$hex": ...} stands for.
std::string text_from(const JsonValue& value);
/// A string of one character, or its number.
char32_t character_from(const JsonValue& value);

class Packer {
public:
    /// `is_own` is false for xnbcli's JSON, in which "$type" is a key like any other.
    Packer(Forms& forms, const Header& header, const FileReader& read_beside, std::size_t shared_count,
           bool is_own)
        : forms_(forms),
          header_(header),
          read_beside_(read_beside),
          shared_count_(shared_count),
          is_own_(is_own) {}

    /// With the number of its reader. `usual` is its type unless it says otherwise, and may be null.
    void pack_object(const JsonValue& value, const TypeLayout* usual);

    Writer out;

private:
    const TypeLayout& type_named(const JsonValue& name);
    std::size_t reader_for(const JsonValue& value, const TypeLayout& layout, bool is_typed);
    void pack_member(const JsonValue& value, const TypeLayout& layout);
    void pack_value(const JsonValue& value, const TypeLayout& layout);
    void pack_unguarded(const JsonValue& value, const TypeLayout& layout, const Form& form);
    void pack_record(const JsonRecord& fields, const TypeLayout& layout, const Form& form);
    void pack_integer(const JsonValue& value, const Form& form);
    void pack_vertices(const JsonValue& name);
    void pack_bones(const JsonValue& value, const Form& form);
    void pack_collection(const JsonValue& value, const TypeLayout& layout);
    /// With their number in front, unless that is `given`.
    void pack_elements(const JsonValue& value, const TypeLayout& element, std::optional<std::uint64_t> given);
    void pack_dictionary(const JsonValue& value, const TypeLayout& layout);

    Forms& forms_;
    const Header& header_;
    const FileReader& read_beside_;
    std::size_t shared_count_;
    bool is_own_;
    std::map<std::string, const TypeLayout*, std::less<>> named_types_;
    std::size_t named_readers_ = 0;
    WorkBudget lookups_ = WorkBudget::of(limits::type_members);
    std::size_t bone_count_ = 0;
    std::uint64_t stride_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace urtext::xna
