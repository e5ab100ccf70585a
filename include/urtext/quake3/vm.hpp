// Quake 3's virtual machine. Addresses and sizes are in bytes of the module's memory, which the Vm owns. A
// module that fails verification is refused, and one that misbehaves ends its call with the code `fault`.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "urtext/core/error.hpp"
#include "urtext/core/progress.hpp"
#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3 {

/// Both give the same results, leave the same memory, and stop at the same instruction.
enum class VmKind { jit, interpreter };

/// Whether this build has a JIT for this processor. If not, VmKind::jit gets the interpreter.
bool has_jit();

class Vm;

/// A view of the words on the module's stack that are a system call's arguments. A float is its bits.
class CallArguments {
public:
    static constexpr std::size_t most = 16;

    explicit CallArguments(const std::uint8_t* first) : first_(first) {}

    /// `index` must be below `most`.
    std::int32_t operator[](std::size_t index) const {
        std::int32_t word = 0;
        std::memcpy(&word, first_ + 4 * index, 4);
        return word;
    }

private:
    const std::uint8_t* first_;
};

/// Carries out a system call and gives its result. It may call into the VM again. An error ends the module's
/// call.
using SystemCallHandler =
    std::function<Result<std::int32_t>(Vm& vm, std::int32_t number, CallArguments arguments)>;

struct VmOptions {
    VmKind kind = VmKind::jit;
    /// How much one call from outside may do, roughly in instructions. The default is a few seconds' worth.
    std::int64_t budget = 10'000'000'000;
    Symbols symbols = {};  ///< For backtraces.
    /// Computes a direct call of sqrt (system call 106, by far the most frequent) in line, without the
    /// handler.
    bool inline_sqrt = false;
    /// Is told, while a call takes long, how much of the budget it has used. It must not use the Vm.
    ProgressSink progress = {};
};

/// Runs a module, which cannot touch anything outside its own memory. For one thread at a time; separate Vms
/// are independent. A call may need 1 MiB of the thread's stack.
class Vm {
public:
    static constexpr std::size_t most_arguments = 13;

    /// Verifies and translates `module`, which may go afterwards. Without a handler, any system call is an
    /// error.
    [[nodiscard]] static Result<Vm> create(const Qvm& module, SystemCallHandler handler = {},
                                           VmOptions options = {});

    Vm(Vm&& other) noexcept;
    Vm& operator=(Vm&& other) noexcept;
    ~Vm();

    /// Runs the procedure that starts at that instruction; 0 is vmMain. If the module fails, the error has
    /// the code `fault`, the instruction and a backtrace, and the Vm stays usable.
    [[nodiscard]] Result<std::int32_t> call(std::int32_t procedure,
                                            std::span<const std::int32_t> arguments = {});

    /// Restores the module's initial memory. Must not be used during a call.
    void reset();

    VmKind kind() const;
    const Symbols& symbols() const&;
    void symbols() const&& = delete;
    /// Valid for the life of the Vm. Its size is a power of two, and the module's addresses wrap around it.
    std::span<std::uint8_t> memory() &;
    /// Where the stack may reach down to. It starts at the end of memory.
    std::uint32_t stack_bottom() const;

    /// For handlers: the buffer or the C string at a module's address, if it ends inside memory.
    [[nodiscard]] Result<std::span<std::uint8_t>> buffer_at(std::int32_t address, std::int64_t size) &;
    [[nodiscard]] Result<std::string_view> string_at(std::int32_t address) &;
    /// For handlers: counts work done for the module against its budget.
    void charge(std::int64_t instructions);
    /// How much of its budget the latest call from outside has used.
    std::int64_t spent() const;

    /// Copies an argument, such as a string, to the top of the stack and gives its address. It stays until
    /// reset() or release_placed(). Neither may be used during a call.
    [[nodiscard]] Result<std::int32_t> place(Bytes bytes);
    void release_placed();

private:
    class State;
    explicit Vm(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace urtext::quake3
