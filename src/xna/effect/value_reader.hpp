#pragma once

#include "urtext/xna/effect.hpp"
#include "xna/effect/shader_parser.hpp"

namespace urtext::xna {

/// Reads the types, values and names that an effect's tables point to. Faults are thrown as a Failure.
class ValueReader {
public:
    /// Offsets count from the start of `body`.
    ValueReader(Reader body, std::endian order, WorkBudget& budget)
        : body_(body), order_(order), budget_(budget) {}

    std::uint32_t word(Reader& reader, std::string_view field) const {
        return reader.read<std::uint32_t>(field, order_);
    }
    /// A count of records, each of at least that many words, which must fit in what is left.
    std::size_t count(Reader& reader, std::size_t words_each, std::string_view field) const;
    /// Follows the offset that comes next.
    Reader follow(Reader& reader, std::string_view field) const {
        return body_.from(word(reader, field), field);
    }
    /// A length, then that many bytes, the last of them a NUL.
    std::string text(Reader reader);

    /// The offsets of a type and of a value.
    EffectValue value(Reader& reader, bool may_have_states = true);
    std::vector<EffectValue> annotations(Reader& reader, std::size_t count);
    std::vector<EffectState> states(Reader& reader, std::size_t count, bool in_sampler);

    std::uint32_t object_count = 0;
    /// The objects that are values of shader parameters.
    std::vector<std::uint32_t> shader_objects;

private:
    ValueType type(Reader& reader, std::size_t depth);
    void numbers(const ValueType& type, Reader& data, EffectValue& value);

    Reader body_;
    std::endian order_;
    WorkBudget& budget_;
};

}  // namespace urtext::xna
