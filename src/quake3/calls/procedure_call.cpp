#include "urtext/quake3/procedure_call.hpp"

#include <algorithm>

#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_recorded_calls = 100'000;

std::int32_t answer(const ProcedureCall& call, std::int32_t number, const Arguments& arguments) {
    if (const auto given = call.results.find(number); given != call.results.end()) return given->second;
    if (number == static_cast<std::int32_t>(Call::error))
        fail(ErrorCode::fault, {}, "the module reports: {}", arguments.text(0));
    return static_cast<std::int32_t>(library_call(number, arguments).value_or(0));
}

std::vector<MemoryChange> changes_between(Bytes before, Bytes after, std::uint32_t stack_bottom,
                                          std::uint32_t stack_top) {
    std::vector<MemoryChange> changes;
    for (std::uint32_t address = 0; address + 4 <= before.size(); address += 4) {
        if (std::memcmp(&before[address], &after[address], 4) == 0) continue;
        const bool in_stack = address >= stack_bottom && address < stack_top;
        if (changes.empty() || changes.back().address + changes.back().after.size() != address ||
            changes.back().in_stack != in_stack) {
            changes.push_back({address, {}, {}, in_stack});
        }
        std::ranges::copy(before.subspan(address, 4), std::back_inserter(changes.back().before));
        std::ranges::copy(after.subspan(address, 4), std::back_inserter(changes.back().after));
    }
    return changes;
}

std::optional<std::string> text_at(Vm& vm, std::int32_t address, const Qvm& module) {
    const Result<std::string_view> text = vm.string_at(address);
    // The data segment has words, not strings, and small integers would all seem to point into it.
    const bool could_point =
        address > 0 && address >= std::ssize(module.data) && address < std::ssize(vm.memory());
    if (!could_point || !text || text->empty()) return std::nullopt;
    return std::string(*text);
}

std::string name_of_change(const MemoryChange& change, const ProcedureCall& call,
                           const ProcedureOutcome& outcome, const Symbols& symbols) {
    if (change.in_stack) return "stack";
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const auto* text = std::get_if<std::string>(&call.arguments[i]);
        const std::uint32_t offset = change.address - outcome.arguments[i];
        if (text && offset <= text->size()) return fmt::format("argument {}+{}", i + 1, offset);
    }
    const auto after = symbols.data.upper_bound(change.address);
    return after == symbols.data.begin()
               ? ""
               : fmt::format("{}+{}", std::prev(after)->second, change.address - std::prev(after)->first);
}

template <class Key>
std::optional<std::int32_t> number_or_symbol(std::string_view text,
                                             const std::map<Key, std::string>& symbols) {
    if (const auto number = parse_word(text)) return number;
    const std::string_view name = text.substr(0, text.find('+'));
    const auto offset = name.size() < text.size() ? parse_word(text.substr(name.size())) : 0;
    for (const auto& [value, symbol] : symbols) {
        if (symbol == name && offset) return static_cast<std::int32_t>(std::int64_t{value} + *offset);
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::int32_t> find_procedure(const Symbols& symbols, std::string_view text) {
    return text == "vmMain" ? 0 : number_or_symbol(text, symbols.code);
}

std::optional<std::int32_t> find_address(const Symbols& symbols, std::string_view text) {
    return number_or_symbol(text, symbols.data);
}

Result<ProcedureOutcome> call_procedure(const Qvm& module, const ProcedureCall& call,
                                        const VmOptions& options) {
    return guarded(module.name, [&] {
        ProcedureOutcome outcome;
        const auto handler = [&](Vm& vm, std::int32_t number, CallArguments words) -> Result<std::int32_t> {
            const Arguments arguments = Arguments::of(vm, words);
            const std::int32_t result = answer(call, number, arguments);
            if (outcome.system_calls.size() < most_recorded_calls)
                outcome.system_calls.push_back(record_call(number, arguments, result));
            return result;
        };
        Vm vm = unwrap(Vm::create(module, handler, options));

        auto stack_top = static_cast<std::uint32_t>(vm.memory().size());
        for (const auto& argument : call.arguments) {
            if (const auto* text = std::get_if<std::string>(&argument)) {
                stack_top = outcome.arguments.emplace_back(
                    unwrap(vm.place(as_bytes({text->c_str(), text->size() + 1}))));
            } else {
                const auto* integer = std::get_if<std::int32_t>(&argument);
                outcome.arguments.push_back(integer ? *integer
                                                    : std::bit_cast<std::int32_t>(std::get<float>(argument)));
            }
        }
        for (const auto& [address, word] : call.words) {
            if (std::uint64_t{address} + 4 > vm.memory().size()) {
                fail(ErrorCode::invalid_argument, {}, "address {} lies outside the {} bytes of memory",
                     address, vm.memory().size());
            }
            store_unaligned(&vm.memory()[address], word);
        }

        const std::vector<std::uint8_t> before(vm.memory().begin(), vm.memory().end());
        outcome.result = vm.call(call.procedure, outcome.arguments);
        if (!outcome.result && outcome.result.error().code != ErrorCode::fault)
            throw Failure(outcome.result.error());
        if (outcome.result) outcome.result_text = text_at(vm, *outcome.result, module);
        outcome.changes = changes_between(before, vm.memory(), vm.stack_bottom(), stack_top);
        for (MemoryChange& change : outcome.changes)
            change.name = name_of_change(change, call, outcome, options.symbols);
        return outcome;
    });
}

}  // namespace urtext::quake3
