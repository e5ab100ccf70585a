#include "urtext/quake3/vm.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "quake3/vm/machine.hpp"

namespace urtext::quake3 {

#ifndef URTEXT_JIT
bool has_jit() {
    return false;
}

std::unique_ptr<vm::Executor> vm::make_jit(Machine& /*machine*/, const Program& /*program*/) {
    return nullptr;
}
#endif

class Vm::State final : public vm::Machine {
public:
    State(const Qvm& module, SystemCallHandler handler, VmOptions options)
        : Machine(module),
          name(module.name),
          handler_(std::move(handler)),
          options_(std::move(options)),
          program_(vm::translate(module, options_.inline_sqrt)),
          image_(module.data) {
        budget = options_.budget;
        image_.insert(image_.end(), module.lit.begin(), module.lit.end());
        if (options_.kind == VmKind::jit) executor_ = make_jit(*this, program_);
        kind = executor_ ? VmKind::jit : VmKind::interpreter;
        if (!executor_) executor_ = make_interpreter(*this, program_);
        reset();
    }

    void reset() {
        clear_memory();
        std::ranges::copy(image_, memory);
        release_placed();
    }

    void release_placed() { stack_top_ = mask + 1; }
    const Symbols& symbols() const { return options_.symbols; }

    std::uint32_t reserve(std::size_t size) const {
        if (size > stack_top_ - stack_bottom) {
            fail(ErrorCode::fault, {}, "stack overflow: {} bytes are needed for arguments, and {} are left",
                 size, stack_top_ - stack_bottom);
        }
        return stack_top_ - static_cast<std::uint32_t>(size);
    }

    std::int32_t place(Bytes bytes) {
        stack_top_ = reserve((bytes.size() + 3) / 4 * 4);
        std::ranges::copy(bytes, memory + stack_top_);
        return static_cast<std::int32_t>(stack_top_);
    }

    std::int32_t call(Vm& owner, std::int32_t procedure, std::span<const std::int32_t> arguments) {
        const std::int32_t step = program_.procedure_step(procedure);
        if (step == vm::Program::nowhere)
            fail(ErrorCode::invalid_argument, {}, "no procedure starts at instruction {}", procedure);
        if (arguments.size() > most_arguments) {
            fail(ErrorCode::invalid_argument, {}, "found {} arguments, expected at most {}", arguments.size(),
                 most_arguments);
        }
        if (entries_ == limits::module_entries)
            fail(ErrorCode::fault, {}, "stack overflow: the module was entered {} times over", entries_);

        // The engine marks the outermost frame with a return address of -1.
        std::array<std::int32_t, vm::entry_frame_size / 4> frame{-1};
        std::ranges::copy(arguments, frame.begin() + 2);
        const std::uint32_t stack_pointer = reserve(sizeof frame);
        std::memcpy(memory + stack_pointer, frame.data(), sizeof frame);

        owner_ = &owner;
        if (entries_ == 0) {
            stopped_by_ = nullptr;
            share_out(options_.budget);
        }
        ++entries_;
        // Restores what the call changes, however it ends.
        const auto leave = [top = stack_top_, count = saved_count](State* state) {
            --state->entries_;
            state->stack_top_ = top;
            state->saved_count = count;
        };
        const std::unique_ptr<State, decltype(leave)> entry(this, leave);
        try {
            return executor_->run(step, stack_pointer);
        } catch (const vm::Trap& trap) {
            if (stopped_by_) std::rethrow_exception(stopped_by_);
            fail(ErrorCode::fault, {}, "{}", describe_trap(trap, program_, options_.symbols));
        }
    }

    std::int64_t spent() const {
        return std::max<std::int64_t>(options_.budget, 0) - std::max<std::int64_t>(left(), 0);
    }

    void charge(std::int64_t instructions) {
        if (left() < 0) return;
        const std::int64_t part = std::max<std::int64_t>(budget, -1) - instructions;
        share_out(left() - instructions, std::max<std::int64_t>(part, -1));
    }

    bool refill_budget() noexcept override {
        if (left() < 0) return false;
        share_out(left());
        try {
            if (options_.progress) options_.progress(spent(), options_.budget);
        } catch (...) {
            stopped_by_ = std::current_exception();
        }
        return !stopped_by_;
    }

    std::int32_t system_call(std::int32_t number, std::uint32_t stack_pointer) override {
        constexpr std::int64_t cost = 1000;
        budget -= cost;
        if (!handler_) fail(ErrorCode::fault, {}, "there is no host for system calls");

        stack_top_ = std::max(stack_pointer, stack_bottom + 4) - 4;  // Where the engine starts a nested call.
        return unwrap(handler_(*owner_, number, CallArguments(memory + stack_pointer + 8)));
    }

    std::string name;
    VmKind kind = VmKind::interpreter;

private:
    /// Some hundredths of a second.
    static constexpr std::int64_t between_reports = 20'000'000;

    std::int64_t left() const { return budget + held_back_; }

    void share_out(std::int64_t all, std::int64_t first_part = between_reports) {
        budget = options_.progress ? std::min(all, first_part) : all;
        held_back_ = all - budget;
    }

    SystemCallHandler handler_;
    VmOptions options_;
    vm::Program program_;
    std::vector<std::uint8_t> image_;
    std::unique_ptr<vm::Executor> executor_;
    Vm* owner_ = nullptr;
    std::uint32_t stack_top_ = 0;
    std::uint64_t entries_ = 0;
    std::int64_t held_back_ = 0;
    std::exception_ptr stopped_by_;  ///< What `progress` threw.
};

Vm::Vm(std::unique_ptr<State> state) : state_(std::move(state)) {}
Vm::Vm(Vm&& other) noexcept = default;
Vm& Vm::operator=(Vm&& other) noexcept = default;
Vm::~Vm() = default;

Result<Vm> Vm::create(const Qvm& module, SystemCallHandler handler, VmOptions options) {
    return guarded(module.name, [&] {
        return Vm(std::make_unique<State>(module, std::move(handler), std::move(options)));
    });
}

Result<std::int32_t> Vm::call(std::int32_t procedure, std::span<const std::int32_t> arguments) {
    return guarded(state_->name, [&] { return state_->call(*this, procedure, arguments); });
}

void Vm::reset() {
    state_->reset();
}

void Vm::release_placed() {
    state_->release_placed();
}

const Symbols& Vm::symbols() const& {
    return state_->symbols();
}

VmKind Vm::kind() const {
    return state_->kind;
}

std::span<std::uint8_t> Vm::memory() & {
    return {state_->memory, std::size_t{state_->mask} + 1};
}

std::uint32_t Vm::stack_bottom() const {
    return state_->stack_bottom;
}

Result<std::span<std::uint8_t>> Vm::buffer_at(std::int32_t address, std::int64_t size) & {
    const std::span<std::uint8_t> rest = memory().subspan(address & state_->mask);
    if (size >= 0 && size <= std::ssize(rest)) return rest.first(to_size(size));
    return tl::unexpected(
        Error{ErrorCode::fault, Place{state_->name},
              fmt::format("a buffer of {} bytes at address {} does not end inside memory", size, address)});
}

Result<std::string_view> Vm::string_at(std::int32_t address) & {
    const std::string_view rest = as_text(memory().subspan(address & state_->mask));
    if (const std::size_t length = rest.find('\0'); length != std::string_view::npos)
        return rest.substr(0, length);
    return tl::unexpected(Error{ErrorCode::fault, Place{state_->name},
                                fmt::format("the string at address {} does not end inside memory", address)});
}

void Vm::charge(std::int64_t instructions) {
    state_->charge(std::clamp<std::int64_t>(instructions, 0, INT64_MAX / 2));
}

std::int64_t Vm::spent() const {
    return state_->spent();
}

Result<std::int32_t> Vm::place(Bytes bytes) {
    return guarded(state_->name, [&] { return state_->place(bytes); });
}

}  // namespace urtext::quake3
