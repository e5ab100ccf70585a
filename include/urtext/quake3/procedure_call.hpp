// Runs one procedure of a module on its own, to compare a port with the original. Each call has a VM of its
// own, so any number may run at once, and the outcome owns all that it holds. A module that fails
// verification is an error; one that fails while it runs has that in its `result`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "urtext/quake3/system_call.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::quake3 {

/// A number, or a symbol with an optional offset, as in "level+36". "vmMain" needs no symbols.
std::optional<std::int32_t> find_procedure(const Symbols& symbols, std::string_view text);
std::optional<std::int32_t> find_address(const Symbols& symbols, std::string_view text);

struct ProcedureCall {
    std::int32_t procedure = 0;
    /// A string is copied into memory, with a NUL, and its address is passed. A string of NULs serves as a
    /// buffer.
    std::vector<std::variant<std::int32_t, float, std::string>> arguments = {};
    /// Words to store first, by address.
    std::map<std::uint32_t, std::int32_t> words = {};
    /// The memory and maths calls, 100 to 111, are carried out. Error (1) ends the run. Any other system call
    /// is only recorded, and gives what is listed here, or 0.
    std::map<std::int32_t, std::int32_t> results = {};
};

struct MemoryChange {
    std::uint32_t address = 0;  ///< A change covers whole words.
    std::vector<std::uint8_t> before;
    std::vector<std::uint8_t> after;
    bool in_stack = false;  ///< Where frames lie, and so probably a leftover of no meaning.
    /// "stack", "argument 2+8" within a string, "level+36" by VmOptions::symbols, or empty.
    std::string name = {};
};

struct ProcedureOutcome {
    /// If the module failed, the rest tells what it had done until then.
    Result<std::int32_t> result;
    /// The string that the result points to, if it could be a pointer to one.
    std::optional<std::string> result_text;
    std::vector<std::int32_t> arguments;  ///< As passed: for a string, its address.
    std::vector<MemoryChange> changes;
    std::vector<SystemCall> system_calls;  ///< The first 100,000.
};

/// Each call starts from the module's initial memory.
[[nodiscard]] Result<ProcedureOutcome> call_procedure(const Qvm& module, const ProcedureCall& call,
                                                      const VmOptions& options = {});

}  // namespace urtext::quake3
