#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/hash.hpp"
#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

Value decode(char kind, const Arguments& arguments, std::size_t i) {
    if (kind == 'i') return arguments.integer(i);
    if (kind == 'f') return arguments.real(i);
    if (kind == 'p') return arguments.words[i];
    if (arguments.is_null(i)) return {};
    if (kind == 's') return arguments.text(i);
    if (kind == 'v') return to_list(arguments.vector(i));
    if (kind != 't') return arguments.read<std::int32_t>(i);  // An entity starts with its number.
    const auto trace = arguments.read<ModuleTrace>(i);
    return Record{{"fraction", trace.fraction}, {"end", to_list(trace.end)}, {"entity", trace.entity}};
}

bool returns_float(std::int32_t number) {
    return number >= static_cast<std::int32_t>(Call::sin) &&
           number <= static_cast<std::int32_t>(Call::ceil) && info_of_call(number).signature.starts_with('f');
}

}  // namespace

SystemCall record_call(std::int32_t number, const Arguments& arguments, Word result) {
    const CallInfo info = info_of_call(number);
    SystemCall call{number, info.name, {}, result};
    // Recording a call must not use up the module's budget.
    const Arguments free_of_charge{arguments.memory.without_charges(), arguments.words};
    const std::string_view signature = info.name.empty() ? "iiii" : info.signature;
    for (std::size_t i = 0; i < signature.size(); ++i) {
        call.arguments.push_back(guarded({}, [&] {
                                     return decode(signature[i], free_of_charge, i);
                                 }).value_or(arguments.words[i]));
    }
    return call;
}

Record to_record(const SystemCall& call) {
    Record record{
        {"number", call.number}, {"name", call.name}, {"arguments", call.arguments}, {"result", call.result}};
    if (!call.file.empty()) record.push_back({"file", call.file});
    if (call.data)
        record.insert(record.end(), {Field{"data", *call.data}, Field{"hex", hex_of(as_bytes(*call.data))}});
    return record;
}

std::string describe(const SystemCall& call) {
    std::string text =
        call.name.empty() ? fmt::format("call {} (", call.number) : fmt::format("{}(", call.name);
    for (const Value& argument : call.arguments) {
        if (&argument != call.arguments.data()) text += ", ";
        const auto* string = std::get_if<std::string>(&argument.variant());
        text += string ? '"' + printable(*string) + '"' : value_text(argument);
    }
    if (returns_float(call.number))
        return fmt::format("{}) = {}", text, std::bit_cast<float>(static_cast<std::int32_t>(call.result)));
    text = fmt::format("{}) = {}", text, call.result);
    if (!call.file.empty()) text += "  " + printable(call.file);
    return call.data ? fmt::format("{} \"{}\"", text, printable(*call.data)) : text;
}

}  // namespace urtext::quake3
