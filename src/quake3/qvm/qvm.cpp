#include "urtext/quake3/qvm.hpp"

#include <array>
#include <bit>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "core/typed_text.hpp"
#include "quake3/qvm/opcodes.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3 {
namespace {

std::int32_t read_version(Reader& header) {
    if (as_text(header.rest()).starts_with("NTVE")) {
        fail(ErrorCode::unsupported, {},
             "this is Debian's NTVE stub, which has no code and tells its engine to load a native library; "
             "use a real "
             "QVM, or name that library (such as qagamex86_64.so) as the module");
    }
    const auto magic = header.read<std::uint32_t>("magic");
    for (const std::int32_t version : {1, 2}) {
        if (magic == qvm_magic(version)) return version;
    }
    malformed(at_byte(0), "magic: found {:#010x}, expected {:#010x} or {:#010x}", magic, qvm_magic(1),
              qvm_magic(2));
}

std::uint32_t read_size(Reader& header, std::string_view field, std::int32_t least = 0) {
    const Place place = at_byte(header.offset());
    const auto size = header.read<std::int32_t>(field);
    if (size < least) malformed(place, "{}: found {}, expected at least {}", field, size, least);
    return size;
}

std::vector<Instruction> decode(Reader code, std::uint32_t count) {
    if (count > code.remaining()) {
        malformed(at_byte(4), "instruction count: found {}, but the code has only {} bytes", count,
                  code.remaining());
    }
    if (count > limits::module_instructions) {
        fail(ErrorCode::limit, at_byte(4), "instruction count: found {}, the limit is {}", count,
             limits::module_instructions);
    }
    std::vector<Instruction> instructions(count);
    for (std::size_t number = 0; number < count; ++number) {
        const auto opcode = code.read<std::uint8_t>("opcode");
        if (opcode >= opcode_table.size()) {
            malformed(at_byte(code.offset() - 1),
                      "instruction {}: found the opcode {}, expected one below {}", number, opcode,
                      opcode_table.size());
        }
        Instruction& instruction = instructions[number];
        instruction.opcode = static_cast<Opcode>(opcode);
        if (opcode_table[opcode].operand_size == 4) instruction.operand = code.read<std::int32_t>("operand");
        if (opcode_table[opcode].operand_size == 1) instruction.operand = code.read<std::uint8_t>("operand");
    }
    return instructions;
}

}  // namespace

std::string_view name_of(Opcode opcode) {
    return info_of(opcode).name;
}

std::uint64_t Qvm::memory_size() const {
    return std::bit_ceil(std::uint64_t{bss_size} + data.size() + lit.size());
}

Result<Qvm> parse_qvm(Bytes file, std::string_view name) {
    return guarded(name, [&] {
        Qvm module{.name = std::string(name)};
        Reader header(file);
        module.version = read_version(header);
        const std::uint32_t count = read_size(header, "instruction count", 1);
        const std::uint32_t code_offset = read_size(header, "code offset");
        module.code_size = read_size(header, "code length", 1);
        const std::uint32_t data_offset = read_size(header, "data offset");
        const std::uint32_t data_size = read_size(header, "data length");
        const std::uint32_t lit_size = read_size(header, "lit length");
        module.bss_size = read_size(header, "bss length");
        const std::uint32_t targets_size = module.version == 2 ? read_size(header, "jump target length") : 0;

        module.code =
            decode(Reader(file).from(code_offset, "the code").section(module.code_size, "code"), count);
        Reader segments = Reader(file).from(data_offset, "the data");
        module.data = segments.read_array<std::uint8_t>(data_size, "data");
        module.lit = segments.read_array<std::uint8_t>(lit_size, "lit");
        module.jump_targets = segments.read_array<std::int32_t>(targets_size / 4, "jump targets");
        if (module.memory_size() > limits::module_memory) {
            fail(ErrorCode::limit, at_byte(28), "bss length: found {}, the limit is {} bytes of memory",
                 module.bss_size, limits::module_memory);
        }
        return module;
    });
}

Result<Symbols> parse_symbols(std::string_view text, const Qvm& module, std::string_view name) {
    return guarded(name, [&] {
        const std::array<std::size_t, 4> segment_starts{0, 0, module.data.size(),
                                                        module.data.size() + module.lit.size()};
        Symbols symbols;
        for (const Line& line : split_lines(text)) {
            const std::vector<std::string_view> words = split_words(line.text);
            if (words.empty()) continue;
            const auto segment = parse_integer(words[0]);
            const auto value = words.size() == 3 ? parse_word(fmt::format("0x{}", words[1])) : std::nullopt;
            if (!segment || !value || *segment < 0 || *segment >= std::ssize(segment_starts)) {
                malformed(at_line(line.number),
                          "found {}, expected a segment from 0 to 3, a hex value and a name",
                          quote(line.text));
            }
            if (*segment == 0) {
                symbols.code[*value] = words[2];
            } else {
                symbols.data[static_cast<std::uint32_t>(segment_starts[to_size(*segment)] + *value)] =
                    words[2];
            }
        }
        return symbols;
    });
}

}  // namespace urtext::quake3
