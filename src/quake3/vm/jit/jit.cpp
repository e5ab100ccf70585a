#include "core/failure.hpp"
#include "core/reader.hpp"
#include "platform/platform.hpp"
#include "quake3/vm/jit/runtime.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::quake3 {
namespace vm {
namespace {

class Jit final : public Executor {
public:
    Jit(Machine& machine, const Program& program) : program_(program), runtime_(machine) {}

    /// False if the system does not let the code run. The pages are never writable and executable at once.
    bool install() {
        CodeBuffer code;
        x86::Assembler assembler(&code.holder);
        compile(program_, runtime_, assembler);
        if (!code.first_error.empty()) fail(ErrorCode::limit, {}, "the JIT failed: {}", code.first_error);

        // All references within the code are relative, so it can simply be copied.
        pages_ = platform::Pages(code.size());
        code.copy_to(pages_.data());
        runtime_.code = pages_.data();
        return pages_.make_executable();
    }

    // Clang's check of function types would read in front of the code.
    __attribute__((no_sanitize("undefined"))) std::int32_t run(std::int32_t step,
                                                               std::uint32_t stack_pointer) override {
        const auto entry = reinterpret_cast<Runtime::Entry>(pages_.data());
        std::uint8_t* const floor = runtime_.machine.memory + runtime_.machine.stack_floor_address;
        const auto outer_floor = load_unaligned<std::uint32_t>(floor);
        store_unaligned(floor, floor_below(stack_pointer));
        const std::int32_t result =
            entry(runtime_.code + runtime_.arrivals[program_.steps[step].instruction], stack_pointer);
        store_unaligned(floor, outer_floor);
        if (runtime_.trap) throw *std::exchange(runtime_.trap, std::nullopt);
        return result;
    }

private:
    // A call takes 8 bytes of the thread's stack, and at least as many of the module's. So a small thread, as
    // on Windows, gives the module less. A quarter is kept for system calls.
    std::uint32_t floor_below(std::uint32_t stack_pointer) const {
        const std::size_t usable = platform::stack_room().value_or(SIZE_MAX) / 4 * 3;
        const auto depth = static_cast<std::uint32_t>(std::min<std::size_t>(usable, stack_pointer));
        return std::max(runtime_.machine.stack_bottom, stack_pointer - depth);
    }

    const Program& program_;
    Runtime runtime_;
    platform::Pages pages_;
};

}  // namespace

std::unique_ptr<Executor> make_jit(Machine& machine, const Program& program) {
    auto jit = std::make_unique<Jit>(machine, program);
    return jit->install() ? std::move(jit) : nullptr;
}

}  // namespace vm

bool has_jit() {
    return true;
}

}  // namespace urtext::quake3
