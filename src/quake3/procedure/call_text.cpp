#include "urtext/quake3/call_text.hpp"

#include <algorithm>
#include <bit>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "quake3/procedure/call_frame.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

template <class T>
T expected(std::optional<T> parsed, std::string_view role, std::string_view text, std::string_view what) {
    if (!parsed) fail(ErrorCode::invalid_argument, {}, "{}: found {}, expected {}", role, quote(text), what);
    return std::move(*parsed);
}

template <class Key>
std::optional<std::int32_t> number_or_symbol(std::string_view text,
                                             const std::map<Key, std::string>& symbols) {
    const std::string_view name = text.substr(0, text.find_first_of("+-", 1));
    const std::optional<std::int32_t> offset =
        name.size() < text.size() ? parse_word(text.substr(name.size())) : 0;
    std::optional<std::int64_t> base = parse_word(name);
    for (auto symbol = symbols.begin(); !base && symbol != symbols.end(); ++symbol) {
        if (symbol->second == name) base = symbol->first;
    }
    return base && offset ? std::optional(static_cast<std::int32_t>(*base + *offset)) : std::nullopt;
}

ProcedureArgument parse_argument(const std::string& text) {
    const std::string_view value = std::string_view(text).substr(std::min<std::size_t>(2, text.size()));
    if (text.starts_with("s:")) return std::string(value);
    if (text.starts_with("f:")) return expected(parse_float(value), "an argument", text, "a finite number");
    if (text.starts_with("a:")) return 0;  // It may depend on where the others lie.
    if (text.starts_with("x:")) return parse_hex(value, "an argument");
    if (text.starts_with("b:")) {
        const std::optional<std::int32_t> size = parse_word(value);
        const bool fits = size > 0 && std::cmp_less_equal(*size, limits::given_bytes);
        return std::vector<std::uint8_t>(expected(fits ? size : std::nullopt, "an argument", text,
                                                  fmt::format("a size from 1 to {}", limits::given_bytes)));
    }
    if (parse_float(text) || parse_integer(text))
        return expected(parse_number(text), "an argument", text, "a number that fits 32 bits");
    return text;
}

}  // namespace

std::vector<std::uint8_t> parse_hex(std::string_view text, std::string_view role) {
    std::string digits(text.substr(0, text.find('*')));
    const std::int64_t count =
        digits.size() < text.size() ? parse_integer(text.substr(digits.size() + 1)).value_or(0) : 1;
    std::erase_if(digits, is_white_space);
    const std::vector<std::uint8_t> once = bytes_of_hex(digits).value_or(std::vector<std::uint8_t>());
    if (once.empty() || count <= 0)
        fail(ErrorCode::invalid_argument, {},
             "{}: found {}, expected pairs of hex digits, and perhaps * and a count", role, quote(text));
    if (std::cmp_greater(count, limits::given_bytes / once.size()))
        fail(ErrorCode::invalid_argument, {}, "{}: {} is more than {} bytes", role, quote(text),
             limits::given_bytes);
    std::vector<std::uint8_t> bytes;
    for (std::int64_t i = 0; i < count; ++i) bytes.insert(bytes.end(), once.begin(), once.end());
    return bytes;
}

std::optional<std::int32_t> parse_number(std::string_view text) {
    if (parse_integer(text)) return parse_word(text);
    const auto real = parse_float(text);
    return real ? std::optional(std::bit_cast<std::int32_t>(*real)) : std::nullopt;
}

std::optional<std::int32_t> find_procedure(const Symbols& symbols, std::string_view text) {
    return text == "vmMain" ? 0 : number_or_symbol(text, symbols.code);
}

std::optional<std::int32_t> find_address(const Symbols& symbols, std::string_view text) {
    return number_or_symbol(text, symbols.data);
}

std::int32_t procedure_named(std::string_view text, const Symbols& symbols) {
    const std::optional<std::int32_t> procedure = find_procedure(symbols, text);
    if (!procedure)
        fail(ErrorCode::invalid_argument, {}, "no procedure is named {}{}", quote(text),
             symbols.code.empty() ? "; names need a .map file" : "");
    return *procedure;
}

std::uint32_t address_named(std::string_view text, const Symbols& symbols, const Symbols& of_frame) {
    const std::optional<std::int32_t> address = find_address(symbols, text);
    return expected(address ? address : find_address(of_frame, text), "an address", text,
                    "a number, a variable's name, sp, or an argument that is a buffer, such as arg1");
}

std::int32_t word_named(std::string_view text, const Symbols& symbols, const Symbols& of_frame) {
    if (text.starts_with("a:"))
        return static_cast<std::int32_t>(address_named(text.substr(2), symbols, of_frame));
    return expected(parse_number(text), "a word", text, "a number that fits 32 bits, or a: and an address");
}

std::vector<ProcedureArgument> parse_arguments(std::span<const std::string> texts, std::uint64_t memory_size,
                                               const Symbols& symbols) {
    std::vector<ProcedureArgument> arguments;
    // One too many is enough for the frame to refuse them.
    for (const std::string& text : texts.first(std::min(texts.size(), Vm::most_arguments + 1)))
        arguments.push_back(parse_argument(text));
    const Symbols of_frame = CallFrame(memory_size, arguments).symbols();
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (texts[i].starts_with("a:")) arguments[i] = word_named(texts[i], symbols, of_frame);
    }
    return arguments;
}

Result<ProcedureCall> parse_call(const CallText& text, const Qvm& module, const Symbols& symbols) {
    return guarded({}, [&] {
        ProcedureCall call{procedure_named(text.procedure, symbols),
                           parse_arguments(text.arguments, module.memory_size(), symbols)};
        const Symbols of_frame = CallFrame(module.memory_size(), call.arguments).symbols();
        if (!text.stack.empty()) call.stack = parse_hex(text.stack, "the stack");
        for (const auto& [address, hex] : text.bytes)
            call.bytes.emplace_back(address_named(address, symbols, of_frame), parse_hex(hex, "bytes"));
        for (const auto& [address, value] : text.words)
            call.words[address_named(address, symbols, of_frame)] = word_named(value, symbols, of_frame);
        for (const auto& [name, value] : text.results) {
            const std::optional<std::int32_t> number =
                parse_word(name) ? parse_word(name) : system_call_number(name);
            call.results[expected(number, "a system call", name, "its name or number")] =
                word_named(value, symbols, of_frame);
        }
        for (const auto& [slot, userinfo] : text.userinfos)
            call.userinfos[expected(parse_word(slot), "a slot", slot, "an integer")] = userinfo;
        for (const auto& [name, value] : text.cvars) call.cvars[lower_case(name)] = value;
        for (const auto& [name, content] : text.files) call.files[fold_name(name)] = content;
        call.pads_text = text.pads_text;
        return call;
    });
}

CallText with_defaults(const CallText& call, CallText defaults) {
    if (!call.procedure.empty()) defaults.procedure = call.procedure;
    if (!call.procedure.empty() || !call.arguments.empty()) defaults.arguments = call.arguments;
    if (!call.stack.empty()) defaults.stack = call.stack;
    for (const auto pairs :
         {&CallText::words, &CallText::bytes, &CallText::results, &CallText::cvars, &CallText::userinfos})
        (defaults.*pairs).insert((defaults.*pairs).end(), (call.*pairs).begin(), (call.*pairs).end());
    defaults.files.insert(defaults.files.end(), call.files.begin(), call.files.end());
    return defaults;
}

}  // namespace urtext::quake3
