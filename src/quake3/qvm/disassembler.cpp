#include <algorithm>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "quake3/qvm/writer.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

void append_instruction(std::string& text, std::size_t number, const Instruction& instruction) {
    const OpcodeInfo& info = info_of(instruction.opcode);
    fmt::format_to(std::back_inserter(text), "{} {}", number, info.name);
    if (info.operand_size > 0) fmt::format_to(std::back_inserter(text), " {}", instruction.operand);
}

std::string quoted(std::string_view bytes) {
    std::string text = "\"";
    for (const char c : bytes) {
        if (c == '\n') {
            text += "\\n";
        } else if (c < ' ' || c > '~') {
            text += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
        } else {
            if (c == '"' || c == '\\') text += '\\';
            text += c;
        }
    }
    return text + '"';
}

class Disassembler {
public:
    Disassembler(const Qvm& module, const Symbols& symbols) : module_(module), symbols_(symbols) {}

    std::string run(Bytes file) && {
        text_ = fmt::format(".version {}\n\n.code\n", module_.version);
        for (std::int32_t number = 0; number < std::ssize(module_.code); ++number) add_instruction(number);
        text_ += "\n.data\n";
        add_data();
        text_ += "\n.lit\n";
        add_lit();
        const std::uint32_t stack = std::min(module_.bss_size, usual_stack_size);
        text_ += fmt::format("\n.bss\n.space {}\n.stack {}\n", module_.bss_size - stack, stack);
        add_rows(".targets", std::span(module_.jump_targets));
        add_oddities(file);
        return std::move(text_);
    }

private:
    static std::string name_in(const auto& names, std::int64_t key) {
        const auto found = names.find(static_cast<typename std::decay_t<decltype(names)>::key_type>(key));
        return found == names.end() ? "" : printable(found->second.substr(0, 200));
    }

    // A guess at what a constant stands for.
    std::string meaning_of(std::int32_t number) const {
        const std::int32_t value = module_.code[number].operand;
        const Opcode next =
            number + 1 < std::ssize(module_.code) ? module_.code[number + 1].opcode : Opcode::undef;
        if (next == Opcode::call) return name_in(symbols_.code, value);
        if (next == Opcode::jump) return "";
        const std::int64_t in_lit = value - std::ssize(module_.data);
        if (in_lit >= 0 && in_lit < std::ssize(module_.lit) &&
            (in_lit == 0 || module_.lit[to_size(in_lit - 1)] == 0)) {
            const std::string_view rest = as_text(module_.lit).substr(to_size(in_lit), 60);
            return quoted(rest.substr(0, rest.find('\0')));
        }
        return value >= std::ssize(module_.data) || next == Opcode::load4 ? name_in(symbols_.data, value)
                                                                          : "";
    }

    void add_instruction(std::int32_t number) {
        const Instruction& instruction = module_.code[number];
        if (instruction.opcode == Opcode::enter) {
            const std::string name = name_in(symbols_.code, number);
            text_ += name.empty() ? "\n" : fmt::format("\n# {}\n", name);
        }
        append_instruction(text_, number, instruction);
        if (instruction.opcode == Opcode::const_) {
            if (const std::string meaning = meaning_of(number); !meaning.empty()) text_ += "  # " + meaning;
        }
        text_ += '\n';
    }

    template <class Number>
    void add_rows(std::string_view directive, std::span<const Number> numbers) {
        for (std::size_t first = 0; first < numbers.size(); first += 8) {
            text_ += fmt::format(
                "{} {}\n", directive,
                fmt::join(numbers.subspan(first, std::min<std::size_t>(8, numbers.size() - first)), " "));
        }
    }

    void add_data() {
        Reader data(module_.data);
        while (data.remaining() >= 4) {
            const auto address = static_cast<std::uint32_t>(data.offset());
            if (const std::string name = name_in(symbols_.data, address); !name.empty())
                text_ += fmt::format("# {}\n", name);
            const auto next_symbol = symbols_.data.upper_bound(address);
            const std::size_t run =
                next_symbol == symbols_.data.end() ? data.remaining() : next_symbol->first - address + 3;
            const auto words = data.read_array<std::int32_t>(std::min(run, data.remaining()) / 4, "data");
            add_rows(".word", std::span(words));
        }
        add_rows(".byte", data.rest());
    }

    void add_lit() {
        for (std::string_view rest = as_text(module_.lit); !rest.empty();) {
            const std::string_view line = rest.substr(0, 100);
            const std::string_view piece = line.substr(0, line.find('\0'));
            const bool ended = piece.size() < line.size();
            text_ += fmt::format("{} {}\n", ended ? ".string" : ".ascii", quoted(piece));
            rest.remove_prefix(piece.size() + (ended ? 1 : 0));
        }
    }

    // Adds .layout and .patch for whatever differs from the original assembler's output, such as padding that
    // is not zero.
    void add_oddities(Bytes file) {
        const FileLayout layout{load_unaligned<std::uint32_t>(&file[8]),
                                load_unaligned<std::uint32_t>(&file[16]),
                                static_cast<std::uint32_t>(file.size())};
        if (layout != usual_layout(module_))
            text_ += fmt::format(".layout {} {} {}\n", layout.code_offset, layout.data_offset, layout.size);
        const std::vector<std::uint8_t> plain = write_qvm(module_, layout);
        for (std::size_t first = 0, end = 0; first < file.size(); first = std::max(end, first + 1)) {
            for (end = first; end < file.size() && end < first + 16 && file[end] != plain[end];) ++end;
            if (end > first)
                text_ +=
                    fmt::format(".patch {} {}\n", first, fmt::join(file.subspan(first, end - first), " "));
        }
    }

    const Qvm& module_;
    const Symbols& symbols_;
    std::string text_;
};

}  // namespace

std::string listing(const Qvm& module) {
    std::string text;
    for (std::size_t number = 0; number < module.code.size(); ++number) {
        append_instruction(text, number, module.code[number]);
        text += '\n';
    }
    return text;
}

Result<std::string> disassemble(Bytes file, const Symbols& symbols, std::string_view name) {
    return guarded(name, [&] { return Disassembler(unwrap(parse_qvm(file, name)), symbols).run(file); });
}

}  // namespace urtext::quake3
