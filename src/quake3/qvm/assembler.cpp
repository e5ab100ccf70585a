#include <algorithm>
#include <bit>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "quake3/qvm/writer.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

// The words of assembly text.
using Statement = std::vector<std::string_view>;

std::size_t quoted_length(std::string_view text, std::uint64_t line) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"') return i + 1;
        if (text[i] == '\\') ++i;
    }
    malformed(at_line(line), "a string has no closing quote");
}

/// A line's statements, which semicolons separate, up to its comment. A string keeps its quotes.
std::vector<Statement> split_statements(const Line& line) {
    std::vector<Statement> statements(1);
    for (std::string_view rest = line.text; !rest.empty() && rest[0] != '#';) {
        const std::string_view word =
            rest.substr(0, rest[0] == '"' ? quoted_length(rest, line.number) : rest.find_first_of(" \t,;#"));
        if (!word.empty()) statements.back().push_back(word);
        if (rest[0] == ';') statements.emplace_back();
        rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return statements;
}

/// The bytes of a quoted string, with \n, \t, \xNN, \" and \\ resolved.
std::string unquote(std::string_view word, std::uint64_t line) {
    if (!word.starts_with('"'))
        malformed(at_line(line), "found {}, expected a string in double quotes", quote(word));
    std::string bytes;
    for (std::size_t i = 1; i + 1 < word.size(); ++i) {
        if (word[i] != '\\') {
            bytes += word[i];
            continue;
        }
        const std::string_view escape = word.substr(++i, 3);
        const std::size_t simple = std::string_view("nt\"\\").find(escape[0]);
        if (simple != std::string_view::npos) {
            bytes += "\n\t\"\\"[simple];
        } else if (const auto code = parse_integer(fmt::format("0{}", escape)); code && escape[0] == 'x') {
            bytes += static_cast<char>(*code);
            i += 2;
        } else {
            malformed(at_line(line), R"(found the escape \{}, expected \n, \t, \xNN, \" or \\)", escape[0]);
        }
    }
    return bytes;
}

using Words = std::span<const std::string_view>;

// The first four are numbered as in a .map file.
enum class Segment { code, data, lit, bss, none };

struct Label {
    Segment segment;
    std::int64_t value;
};

// Reads the text twice: first to place the labels, then to use them.
class Assembler {
public:
    Assembled run(std::string_view text) {
        const std::vector<Line> lines = split_lines(text);
        read(lines);
        segment_starts_ = {0, 0, std::ssize(module_.data), std::ssize(module_.data) + std::ssize(module_.lit),
                           0};
        resolving_ = true;
        read(lines);
        if (module_.code.empty()) malformed({}, "there is no instruction");
        if (module_.version == 1 && !module_.jump_targets.empty()) malformed({}, ".targets needs .version 2");

        Assembled made{write_qvm(module_, layout_.value_or(usual_layout(module_)))};
        for (const auto& [offset, byte] : patches_) {
            if (offset >= made.file.size()) malformed({}, ".patch: byte {} lies outside the file", offset);
            made.file[offset] = byte;
        }
        for (const auto& [name, label] : labels_) {
            const bool inner = label.segment == Segment::code &&
                               (label.value == std::ssize(module_.code) ||
                                module_.code[to_size(label.value)].opcode != Opcode::enter);
            if (label.segment == Segment::none || inner) continue;
            made.map += fmt::format("{} {:8x} {}\n", static_cast<int>(label.segment), label.value, name);
        }
        return made;
    }

private:
    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        malformed(at_line(line_), format, std::forward<Args>(args)...);
    }

    void read(const std::vector<Line>& lines) {
        module_ = {};
        segment_ = Segment::code;
        stack_size_ = usual_stack_size;
        for (const Line& line : lines) {
            line_ = line.number;
            for (const Statement& statement : split_statements(line)) read_statement(statement);
        }
        module_.bss_size += stack_size_;
        if (module_.memory_size() > limits::module_memory)
            fail(ErrorCode::limit, {}, "the module's memory exceeds {} bytes", limits::module_memory);
    }

    std::int64_t position() const {
        return std::array<std::int64_t, 4>{std::ssize(module_.code), std::ssize(module_.data),
                                           std::ssize(module_.lit),
                                           module_.bss_size}[static_cast<std::size_t>(segment_)];
    }

    void define(std::string_view name, Label label) {
        if (resolving_) return;
        if (name.empty() || !is_name(name) || name.find_first_of("+-") != std::string_view::npos)
            refuse("found {}, expected a name", quote(name));
        if (!labels_.emplace(name, label).second) refuse("{} is defined twice", quote(name));
    }

    static bool is_name(std::string_view word) {
        return word[0] == '_' || (to_lower(word[0]) >= 'a' && to_lower(word[0]) <= 'z');
    }

    void read_statement(Words words) {
        for (; !words.empty() && words[0].ends_with(':') && words[0][0] != '"'; words = words.subspan(1)) {
            define(words[0].substr(0, words[0].size() - 1), {segment_, position()});
        }
        if (words.empty()) return;
        if (words[0].starts_with('.')) {
            read_directive(words[0], words.subspan(1));
            return;
        }
        if (segment_ != Segment::code)
            refuse("found {}, but instructions belong after .code", quote(words[0]));
        if (const auto number = parse_integer(words[0]); number && words.size() > 1) {
            // Code addresses written as numbers do not move with the code, so a shift is almost surely a
            // mistake.
            if (*number != position())
                refuse("this line says it is instruction {}, but it is instruction {}", *number, position());
            words = words.subspan(1);
        }
        read_instruction(words[0], words.subspan(1));
    }

    void expect_count(std::string_view keyword, Words operands, std::size_t count) const {
        if (operands.size() != count)
            refuse("{}: found {} operands, expected {}", keyword, operands.size(), count);
    }

    void read_instruction(std::string_view name, Words operands) {
        const auto info = std::ranges::find_if(
            opcode_table, [&](const OpcodeInfo& row) { return equal_without_case(row.name, name); });
        if (info == opcode_table.end())
            refuse("found {}, expected an instruction, a label or a directive", quote(name));
        expect_count(info->name, operands, info->operand_size > 0 ? 1 : 0);
        Instruction instruction{static_cast<Opcode>(info - opcode_table.begin())};
        if (!operands.empty()) instruction.operand = value_of(operands[0]);
        if (info->operand_size == 1 && (instruction.operand < 0 || instruction.operand > 255)) {
            refuse("{}: found {}, expected 0 to 255", info->name, instruction.operand);
        }
        module_.code.push_back(instruction);
    }

    // An integer, a float's bits, or a name with an optional offset.
    std::int32_t value_of(std::string_view word) const {
        if (const auto integer = parse_word(word)) return *integer;
        if (const auto real = parse_float(word); real && word.find('.') != std::string_view::npos)
            return std::bit_cast<std::int32_t>(*real);
        const std::string_view name = word.substr(0, word.find_first_of("+-"));
        const auto offset = name.size() < word.size() ? parse_word(word.substr(name.size())) : 0;
        if (!is_name(word) || !offset)
            refuse("found {}, expected a 32-bit integer, a float with a point, or a name", quote(word));
        if (!resolving_) return 0;
        const auto label = labels_.find(name);
        if (label == labels_.end()) refuse("{} is not defined", quote(name));
        return static_cast<std::int32_t>(segment_starts_[static_cast<std::size_t>(label->second.segment)] +
                                         label->second.value + *offset);
    }

    std::uint32_t number_within(std::string_view word, std::int64_t least, std::int64_t most) const {
        const auto number = parse_integer(word);
        if (!number || *number < least || *number > most)
            refuse("found {}, expected a number from {} to {}", quote(word), least, most);
        return static_cast<std::uint32_t>(*number);
    }

    std::uint32_t size_from(std::string_view word) const {
        return number_within(word, 0, limits::module_memory);
    }

    std::vector<std::uint8_t>& contents(std::string_view directive) {
        if (segment_ != Segment::data && segment_ != Segment::lit)
            refuse("{} belongs after .data or .lit", directive);
        return segment_ == Segment::data ? module_.data : module_.lit;
    }

    void add_space(std::uint32_t size) {
        if (std::uint64_t{size} + module_.data.size() + module_.lit.size() + module_.bss_size >
            limits::module_memory) {
            fail(ErrorCode::limit, at_line(line_), "the module's memory exceeds {} bytes",
                 limits::module_memory);
        }
        if (segment_ == Segment::bss) {
            module_.bss_size += size;
        } else {
            contents(".space").resize(to_size(position() + size));
        }
    }

    bool read_contents(std::string_view directive, Words operands) {
        const bool is_text = directive == ".string" || directive == ".ascii";
        if (!is_text && directive != ".word" && directive != ".byte") return false;
        std::vector<std::uint8_t>& bytes = contents(directive);
        for (const std::string_view operand : operands) {
            if (is_text) {
                std::ranges::copy(unquote(operand, line_), std::back_inserter(bytes));
                if (directive == ".string") bytes.push_back(0);
            } else if (directive == ".word") {
                std::ranges::copy(std::bit_cast<std::array<std::uint8_t, 4>>(value_of(operand)),
                                  std::back_inserter(bytes));
            } else {
                bytes.push_back(static_cast<std::uint8_t>(number_within(operand, -128, 255)));
            }
        }
        return true;
    }

    void read_directive(std::string_view directive, Words operands) {
        constexpr std::array<std::string_view, 4> segments{".code", ".data", ".lit", ".bss"};
        const auto is = [&](std::string_view name, std::size_t count) {
            if (directive == name) expect_count(name, operands, count);
            return directive == name;
        };
        if (const auto segment = std::ranges::find(segments, directive); segment != segments.end()) {
            expect_count(directive, operands, 0);
            segment_ = static_cast<Segment>(segment - segments.begin());
        } else if (is(".version", 1)) {
            module_.version = static_cast<std::int32_t>(number_within(operands[0], 1, 2));
        } else if (is(".set", 2)) {
            define(operands[0], {Segment::none, static_cast<std::int32_t>(
                                                    number_within(operands[1], INT32_MIN, UINT32_MAX))});
        } else if (is(".space", 1)) {
            add_space(size_from(operands[0]));
        } else if (is(".stack", 1)) {
            stack_size_ = size_from(operands[0]);
        } else if (is(".layout", 3)) {
            layout_ = {size_from(operands[0]), size_from(operands[1]), size_from(operands[2])};
        } else if (directive == ".targets") {
            for (const std::string_view operand : operands) module_.jump_targets.push_back(value_of(operand));
        } else if (directive == ".patch") {
            for (std::size_t i = 1; i < operands.size(); ++i) {
                patches_[size_from(operands[0]) + i - 1] =
                    static_cast<std::uint8_t>(number_within(operands[i], 0, 255));
            }
        } else if (!read_contents(directive, operands)) {
            refuse("there is no directive {}", quote(directive));
        }
    }

    Qvm module_;
    Segment segment_ = Segment::code;
    std::uint32_t stack_size_ = 0;
    std::optional<FileLayout> layout_;
    std::map<std::size_t, std::uint8_t> patches_;
    std::map<std::string_view, Label> labels_;
    std::array<std::int64_t, 5> segment_starts_{};
    std::uint64_t line_ = 0;
    bool resolving_ = false;
};

}  // namespace

Result<Assembled> assemble(std::string_view text, std::string_view name) {
    return guarded(name, [&] { return Assembler().run(text); });
}

}  // namespace urtext::quake3
