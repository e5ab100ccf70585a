// Runs one procedure of a module on its own, to compare a port with the original. No real file is read or
// written, and the outcome owns all that it holds. A module that fails verification is an error; one that
// fails while it runs has that in its `result`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "urtext/quake3/system_call.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::quake3 {

/// A number or a symbol, with an optional offset, as in "level+36". "vmMain" needs no symbols.
std::optional<std::int32_t> find_procedure(const Symbols& symbols, std::string_view text);
std::optional<std::int32_t> find_address(const Symbols& symbols, std::string_view text);

/// Bytes, or a string with a NUL after it, are copied to the top of memory, and their address is passed.
using ProcedureArgument = std::variant<std::int32_t, float, std::string, std::vector<std::uint8_t>>;

struct ProcedureCall {
    std::int32_t procedure = 0;
    std::vector<ProcedureArgument> arguments = {};
    /// Words to store first, by address.
    std::map<std::uint32_t, std::int32_t> words = {};
    /// By system call, what it returns in place of its own result. The calls about memory, maths, cvars,
    /// userinfo and files are carried out. Error (1) ends the run. Any other is only recorded, and gives 0.
    std::map<std::int32_t, std::int32_t> results = {};

    /// Repeated over all of the stack, counting from address 0. Without it, the stack holds zeros.
    std::vector<std::uint8_t> stack = {};
    /// By address. They are stored in this order, after `stack` and before `words`. In the caller's frame
    /// they reach the words that follow the arguments.
    std::vector<std::pair<std::uint32_t, std::vector<std::uint8_t>>> bytes = {};

    // What the engine has. Names ignore case.
    std::map<std::string, std::string> cvars = {};
    std::map<std::int32_t, std::string> userinfos = {};
    std::map<std::string, Blob> files = {};
    /// Whether the engine fills the rest of a buffer with zeros after a text, as ioquake3 does and Quake3e
    /// does not.
    bool pads_text = true;
};

/// An argument that was a string or bytes, as the call left it.
struct PassedBuffer {
    std::size_t argument = 0;  ///< From 1.
    std::uint32_t address = 0;
    std::vector<std::uint8_t> bytes;
};

struct ProcedureResult {
    std::int32_t result = 0;
    std::vector<PassedBuffer> buffers;
};

/// A run of whole words, within one argument or variable.
struct MemoryChange {
    std::uint32_t address = 0;
    std::vector<std::uint8_t> before;
    std::vector<std::uint8_t> after;
    bool in_stack = false;  ///< Where frames lie, and so probably a leftover of no meaning.
    /// "stack", "argument 2+8", "level+36" by VmOptions::symbols, or empty.
    std::string name = {};
    std::size_t argument = 0;  ///< From 1, if it lies in one.
    std::string symbol = {};   ///< Otherwise the nearest below it, if there is any.
    std::uint32_t offset = 0;  ///< From that argument or symbol, or else the address.
};

struct ProcedureOutcome {
    /// If the module failed, the rest tells what it had done until then.
    Result<std::int32_t> result;
    /// The string that the result points to, if it could be a pointer to one.
    std::optional<std::string> result_text;
    std::vector<std::int32_t> arguments;  ///< As passed: for a string, its address.
    std::vector<MemoryChange> changes;
    std::vector<SystemCall> system_calls;  ///< The first 100,000, or fewer once they hold 256 MiB.
    std::uint64_t unrecorded_calls = 0;
    std::vector<PassedBuffer> buffers;
    std::map<std::string, std::string> written_files;  ///< With all that they hold in the end.
    std::map<std::int32_t, std::string> open_files;    ///< By handle: those that were not closed.
};

/// Translates a module once, for any number of calls. Each starts from the module's initial memory, and from
/// an engine that has only what that call gives it. For one thread at a time.
class ProcedureCaller {
public:
    [[nodiscard]] static Result<ProcedureCaller> create(const Qvm& module, VmOptions options = {});

    ProcedureCaller(ProcedureCaller&& other) noexcept;
    ProcedureCaller& operator=(ProcedureCaller&& other) noexcept;
    ~ProcedureCaller();

    [[nodiscard]] Result<ProcedureOutcome> call(const ProcedureCall& call);

private:
    struct State;
    explicit ProcedureCaller(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// With a ProcedureCaller of its own, so any number may run at once.
[[nodiscard]] Result<ProcedureOutcome> call_procedure(const Qvm& module, const ProcedureCall& call,
                                                      const VmOptions& options = {});

/// The fields of `qvm call --json`.
Record to_record(const ProcedureOutcome& outcome);
/// For people.
std::string describe(const ProcedureOutcome& outcome);
/// What a port can be held to, as the records that docs/game-modules.md lists, for compare_reports().
std::string to_report(std::string_view case_name, const ProcedureOutcome& outcome);

}  // namespace urtext::quake3
