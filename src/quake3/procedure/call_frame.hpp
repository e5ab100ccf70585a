#pragma once

#include "urtext/quake3/procedure_call.hpp"

namespace urtext::quake3 {

/// Where the arguments of a call from outside lie. The buffers end at the top of memory, the first one
/// highest, and the caller's frame lies below them. Functions throw a Failure.
struct CallFrame {
    CallFrame(std::uint64_t memory_size, std::span<const ProcedureArgument> arguments);

    /// Nothing else may have been placed.
    void place_buffers(Vm& vm) const;
    std::vector<PassedBuffer> buffers_in(Bytes memory) const;
    /// `arg1` and so on for the buffers, and `sp`.
    Symbols symbols() const;

    std::vector<std::int32_t> words;
    std::vector<PassedBuffer> buffers;
    std::uint32_t top = 0;            ///< Of the caller's frame.
    std::uint32_t stack_pointer = 0;  ///< Its bottom. The procedure's own frame ends here.
};

/// Pairs of digits, which `*COUNT` repeats. `role` is for messages.
std::vector<std::uint8_t> parse_hex(std::string_view text, std::string_view role);
/// An integer, or the bits of a float.
std::optional<std::int32_t> parse_number(std::string_view text);

/// Reads the arguments of `qvm call`, or of a scenario's `call`.
std::vector<ProcedureArgument> parse_arguments(std::span<const std::string> texts, std::uint64_t memory_size,
                                               const Symbols& symbols);
std::int32_t procedure_named(std::string_view text, const Symbols& symbols);
/// By the module's symbols, or else by those of a CallFrame.
std::uint32_t address_named(std::string_view text, const Symbols& symbols, const Symbols& of_frame);
/// A number, or `a:` and an address.
std::int32_t word_named(std::string_view text, const Symbols& symbols, const Symbols& of_frame);

}  // namespace urtext::quake3
