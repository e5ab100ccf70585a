#include "urtext/quake3/procedure_call.hpp"

#include <algorithm>

#include "quake3/procedure/answers.hpp"
#include "quake3/procedure/call_frame.hpp"

namespace urtext::quake3 {
namespace {

/// Memory as it was, without its pages of zeros: a large module has little else.
class Snapshot {
public:
    explicit Snapshot(Bytes memory) : page_size_(std::min(memory.size(), zeros.size())) {
        for (std::size_t start = 0; start < memory.size(); start += page_size_) {
            const Bytes page = memory.subspan(start, page_size_);
            if (std::memcmp(page.data(), zeros.data(), page_size_) != 0)
                pages_[start].assign(page.begin(), page.end());
        }
    }

    /// Calls `visit(address, before)` for each word that differs now.
    void for_each_change(Bytes memory, const auto& visit) const {
        for (std::size_t start = 0; start < memory.size(); start += page_size_) {
            const auto kept = pages_.find(start);
            const Bytes before = kept == pages_.end() ? Bytes(zeros) : Bytes(kept->second);
            if (std::memcmp(before.data(), &memory[start], page_size_) == 0) continue;
            for (std::size_t i = 0; i + 4 <= page_size_; i += 4) {
                if (std::memcmp(&before[i], &memory[start + i], 4) != 0)
                    visit(static_cast<std::uint32_t>(start + i), before.subspan(i, 4));
            }
        }
    }

private:
    static constexpr std::array<std::uint8_t, 4096> zeros{};

    std::size_t page_size_;
    std::map<std::size_t, std::vector<std::uint8_t>> pages_;
};

/// An empty change that says where the address lies.
MemoryChange change_at(std::uint32_t address, const CallFrame& frame, const Vm& vm) {
    MemoryChange change{.address = address, .offset = address};
    const auto buffer =
        std::ranges::find_if(frame.buffers, [&](const PassedBuffer& one) { return one.address <= address; });
    const auto above = vm.symbols().data.upper_bound(address);
    if (buffer != frame.buffers.end()) {
        change.argument = buffer->argument;
        change.offset -= buffer->address;
    } else if (address >= vm.stack_bottom()) {
        change.in_stack = true;
    } else if (above != vm.symbols().data.begin()) {
        change.symbol = std::prev(above)->second;
        change.offset -= std::prev(above)->first;
    }
    return change;
}

std::string name_of_change(const MemoryChange& change) {
    if (change.in_stack) return "stack";
    if (change.argument != 0) return fmt::format("argument {}+{}", change.argument, change.offset);
    return change.symbol.empty() ? "" : fmt::format("{}+{}", change.symbol, change.offset);
}

std::vector<MemoryChange> changes_since(const Snapshot& before, const CallFrame& frame, Vm& vm) {
    std::vector<MemoryChange> changes;
    before.for_each_change(vm.memory(), [&](std::uint32_t address, Bytes old) {
        MemoryChange next = change_at(address, frame, vm);
        const auto continues = [&](const MemoryChange& last) {
            return last.address + last.after.size() == address &&
                   last.offset + last.after.size() == next.offset && last.in_stack == next.in_stack;
        };
        if (changes.empty() || !continues(changes.back())) {
            next.name = name_of_change(next);
            changes.push_back(std::move(next));
        }
        std::ranges::copy(old, std::back_inserter(changes.back().before));
        std::ranges::copy(vm.memory().subspan(address, 4), std::back_inserter(changes.back().after));
    });
    return changes;
}

void store_given(Vm& vm, std::uint32_t address, Bytes bytes) {
    if (std::uint64_t{address} + bytes.size() > vm.memory().size())
        fail(ErrorCode::invalid_argument, {}, "{} bytes at address {} reach outside the {} bytes of memory",
             bytes.size(), address, vm.memory().size());
    std::ranges::copy(bytes, vm.memory().begin() + address);
}

/// Gives all the words that the caller's frame has room for: the arguments, and then whatever lies there.
std::vector<std::int32_t> prepare_memory(Vm& vm, const ProcedureCall& call, const CallFrame& frame) {
    vm.reset();
    frame.place_buffers(vm);
    const std::span<std::uint8_t> memory = vm.memory();
    const bool has_room = frame.stack_pointer >= vm.stack_bottom() && frame.stack_pointer < frame.top;
    for (std::uint32_t at = vm.stack_bottom(); has_room && !call.stack.empty() && at < frame.top; ++at)
        memory[at] = call.stack[at % call.stack.size()];
    for (const auto& [address, bytes] : call.bytes) store_given(vm, address, bytes);
    for (const auto& [address, word] : call.words)
        store_given(vm, address, std::bit_cast<std::array<std::uint8_t, 4>>(word));

    std::vector<std::int32_t> words = frame.words;
    while (has_room && words.size() < Vm::most_arguments)
        words.push_back(load_unaligned<std::int32_t>(&memory[frame.stack_pointer + 8 + 4 * words.size()]));
    return words;
}

}  // namespace

struct ProcedureCaller::State {
    State(const Qvm& module, VmOptions options)
        : name(module.name),
          data_size(module.data.size()),
          vm(unwrap(Vm::create(
              module,
              [this](Vm& running, std::int32_t number, CallArguments words) -> Result<std::int32_t> {
                  return answers->answer(number, Arguments::of(running, words));
              },
              std::move(options)))) {}

    std::optional<std::string> text_at(std::int32_t address) {
        const Result<std::string_view> text = vm.string_at(address);
        // The data segment has words, not strings, and small integers would all seem to point into it.
        const bool could_point =
            address > 0 && std::cmp_greater_equal(address, data_size) && address < std::ssize(vm.memory());
        if (!could_point || !text || text->empty()) return std::nullopt;
        return std::string(*text);
    }

    std::string name;
    std::size_t data_size;
    Answers* answers = nullptr;  ///< During a call.
    Vm vm;
};

ProcedureCaller::ProcedureCaller(std::unique_ptr<State> state) : state_(std::move(state)) {}
ProcedureCaller::ProcedureCaller(ProcedureCaller&& other) noexcept = default;
ProcedureCaller& ProcedureCaller::operator=(ProcedureCaller&& other) noexcept = default;
ProcedureCaller::~ProcedureCaller() = default;

Result<ProcedureCaller> ProcedureCaller::create(const Qvm& module, VmOptions options) {
    return guarded(module.name,
                   [&] { return ProcedureCaller(std::make_unique<State>(module, std::move(options))); });
}

Result<ProcedureOutcome> ProcedureCaller::call(const ProcedureCall& call) {
    return guarded(state_->name, [&] {
        Vm& vm = state_->vm;
        const CallFrame frame(vm.memory().size(), call.arguments);
        Answers answers(call);
        state_->answers = &answers;
        const std::vector<std::int32_t> words = prepare_memory(vm, call, frame);
        const Snapshot before(vm.memory());

        ProcedureOutcome outcome{vm.call(call.procedure, words)};
        if (!outcome.result && outcome.result.error().code != ErrorCode::fault)
            throw Failure(outcome.result.error());
        if (outcome.result) outcome.result_text = state_->text_at(*outcome.result);
        outcome.arguments = frame.words;
        outcome.changes = changes_since(before, frame, vm);
        outcome.buffers = frame.buffers_in(vm.memory());
        answers.finish(outcome);
        return outcome;
    });
}

Result<ProcedureOutcome> call_procedure(const Qvm& module, const ProcedureCall& call,
                                        const VmOptions& options) {
    return ProcedureCaller::create(module, options).and_then([&](ProcedureCaller caller) {
        return caller.call(call);
    });
}

}  // namespace urtext::quake3
