// An outcome as JSON, as text and as a report.
#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/hash.hpp"
#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "report/writer.hpp"
#include "urtext/core/text.hpp"
#include "urtext/quake3/procedure_call.hpp"

namespace urtext::quake3 {
namespace {

std::vector<std::string> hex_words(const std::vector<std::uint8_t>& bytes) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < bytes.size(); i += 4) {
        words.push_back(
            fmt::format("{:02x}{:02x}{:02x}{:02x}", bytes[i + 3], bytes[i + 2], bytes[i + 1], bytes[i]));
    }
    return words;
}

Record result_fields(const ProcedureOutcome& outcome) {
    if (!outcome.result) return {};
    Record fields{{"result", *outcome.result},
                  {"hex", fmt::format("{:08x}", static_cast<std::uint32_t>(*outcome.result))},
                  {"float", std::bit_cast<float>(*outcome.result)}};
    if (outcome.result_text) fields.push_back({"text", *outcome.result_text});
    return fields;
}

// A port has its own pointers, and its own maths.
void report_request(const SystemCall& call, const auto& start) {
    if (call.number >= static_cast<std::int32_t>(Call::memset) &&
        call.number <= static_cast<std::int32_t>(Call::ceil))
        return;
    Report& report = start("REQUEST").word(
        "call", call.name.empty() ? std::to_string(call.number) : std::string(call.name));
    const std::string_view signature = info_of_call(call.number).signature;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (i >= signature.size() || signature[i] != 'p')
            report.value(fmt::format("arg{}", i + 1), call.arguments[i]);
    }
    report.number("result", call.result);
    if (!call.file.empty()) report.text("file", call.file);
    if (call.data) report.text("data", *call.data);
}

void report_words(const MemoryChange& change, const auto& start) {
    const std::string base = change.argument == 0 ? change.symbol : fmt::format("arg{}", change.argument);
    for (std::size_t i = 0; i < change.after.size(); i += 4) {
        start("WORD")
            .word("at", fmt::format("{}{}{}", base, base.empty() ? "" : "+", change.offset + i))
            .number("value", load_unaligned<std::int32_t>(&change.after[i]));
    }
}

}  // namespace

Record to_record(const ProcedureOutcome& outcome) {
    List changes;
    for (const MemoryChange& change : outcome.changes) {
        Record record{Field{"address", change.address}, Field{"name", change.name},
                      Field{"before", to_list(hex_words(change.before))},
                      Field{"after", to_list(hex_words(change.after))}};
        if (change.argument != 0)
            record.insert(record.end(), {Field{"argument", change.argument}, Field{"offset", change.offset}});
        changes.emplace_back(std::move(record));
    }
    List calls;
    for (const SystemCall& call : outcome.system_calls) calls.emplace_back(to_record(call));
    List buffers;
    for (const auto& [argument, address, bytes] : outcome.buffers)
        buffers.emplace_back(
            Record{Field{"argument", argument}, Field{"address", address}, Field{"hex", hex_of(bytes)}});
    List written;
    for (const auto& [name, content] : outcome.written_files)
        written.emplace_back(
            Record{Field{"file", name}, Field{"data", content}, Field{"hex", hex_of(as_bytes(content))}});
    List open;
    for (const auto& [handle, name] : outcome.open_files)
        open.emplace_back(Record{Field{"handle", handle}, Field{"file", name}});

    Record record = result_fields(outcome);
    if (!outcome.result) record.push_back({"fault", outcome.result.error().message});
    record.insert(record.end(),
                  {Field{"changes", std::move(changes)}, Field{"system_calls", std::move(calls)},
                   Field{"buffers", std::move(buffers)}, Field{"written_files", std::move(written)},
                   Field{"open_files", std::move(open)}});
    if (outcome.unrecorded_calls > 0) record.push_back({"unrecorded_calls", outcome.unrecorded_calls});
    return record;
}

std::string describe(const ProcedureOutcome& outcome) {
    Record lines = result_fields(outcome);
    for (const SystemCall& call : outcome.system_calls) lines.push_back({"called", describe(call)});
    if (outcome.unrecorded_calls > 0)
        lines.push_back({"called", fmt::format("{} more", outcome.unrecorded_calls)});
    for (const auto& [name, content] : outcome.written_files)
        lines.push_back({"wrote", fmt::format("{} \"{}\"", name, content)});
    for (const auto& [handle, name] : outcome.open_files)
        lines.push_back({"open", fmt::format("{}, as handle {}", name, handle)});
    const auto leftovers = std::ranges::count_if(outcome.changes, &MemoryChange::in_stack);
    constexpr int most_leftovers = 6;
    for (const MemoryChange& change : outcome.changes) {
        if (change.in_stack && leftovers > most_leftovers) continue;
        const std::string_view text =
            as_text(change.after).substr(0, as_text(change.after).find_last_not_of('\0') + 1);
        const bool legible = text.size() > 1 && printable(text) == text;
        lines.push_back({"changed", fmt::format("{}{}: {}{}", change.address,
                                                change.name.empty() ? "" : " (" + change.name + ')',
                                                fmt::join(hex_words(change.after), " "),
                                                legible ? fmt::format("  \"{}\"", text) : "")});
    }
    if (leftovers > most_leftovers)
        lines.push_back({"changed", fmt::format("{} places in the stack, which --json lists", leftovers)});
    return to_text(lines);
}

std::string to_report(std::string_view case_name, const ProcedureOutcome& outcome) {
    Report report;
    // Each record names its case, so that a difference does too.
    const auto start = [&](std::string_view kind) -> Report& {
        return report.record(kind).text("case", case_name);
    };
    report.record("CASE").text("name", case_name);
    for (const SystemCall& call : outcome.system_calls) report_request(call, start);
    if (outcome.unrecorded_calls > 0) start("UNRECORDED").number("calls", outcome.unrecorded_calls);
    if (outcome.result) {
        start("RESULT").number("value", *outcome.result);
        if (outcome.result_text) report.text("text", *outcome.result_text);
    } else {
        start("FAULT").text("message", outcome.result.error().message);
    }
    // Arguments come first, in their order.
    std::multimap<std::size_t, const MemoryChange*> changes;
    for (const MemoryChange& change : outcome.changes) {
        if (!change.in_stack) changes.emplace(change.argument == 0 ? SIZE_MAX : change.argument, &change);
    }
    for (const auto& [order, change] : changes) report_words(*change, start);
    for (const auto& [name, content] : outcome.written_files)
        start("FILE").text("name", name).text("data", content);
    for (const auto& [handle, name] : outcome.open_files)
        start("OPEN").number("handle", handle).text("name", name);
    return std::move(report).finish();
}

}  // namespace urtext::quake3
