#include "quake3/model/module_image.hpp"

#include <map>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "core/work_budget.hpp"
#include "urtext/quake3/qvm.hpp"

namespace urtext::quake3 {
namespace {

struct ElfHeader {
    std::array<std::uint8_t, 16> identity;
    std::uint16_t type, machine;
    std::uint32_t version;
    std::uint64_t entry, segments_at, sections_at;
    std::uint32_t flags;
    std::uint16_t own_size, segment_size, segment_count;
};

struct ElfSegment {
    std::uint32_t type, flags;
    std::uint64_t offset, address, physical_address, file_size, memory_size, alignment;
};

struct ElfRelocation {
    std::uint64_t address;
    std::uint32_t type, symbol;
    std::uint64_t addend;
};

constexpr std::uint32_t loaded_segment = 1, dynamic_segment = 2;
constexpr std::uint64_t relocations_tag = 7, relocations_size_tag = 8;

}  // namespace

ModuleImage::ModuleImage(Bytes file) {
    if (as_text(file).starts_with("\177ELF\2\1")) {
        load_library(file);
        return;
    }
    if (as_text(file).starts_with("\177ELF") || as_text(file).starts_with("MZ"))
        fail(ErrorCode::unsupported, {},
             "of native modules only 64-bit ones for Linux are read; name the game's QVM");
    Qvm module = unwrap(parse_qvm(file));
    bytes_ = std::move(module.data);
    first_text_ = std::max<std::size_t>(bytes_.size(), 1);
    bytes_.insert(bytes_.end(), module.lit.begin(), module.lit.end());
}

// A pointer to the library's own data is a relocation without a symbol, whose addend is the address.
void ModuleImage::load_library(Bytes file) {
    pointer_size_ = 8;
    const Reader whole(file);
    const auto header = Reader(whole).read<ElfHeader>("the header");
    WorkBudget budget(file.size());
    std::map<std::uint64_t, std::uint64_t> dynamic;
    for (const ElfSegment& segment : whole.from(header.segments_at, "the segments")
                                         .read_array<ElfSegment>(header.segment_count, "the segments")) {
        if (segment.type != loaded_segment && segment.type != dynamic_segment) continue;
        Reader content = whole.from(segment.offset, "a segment").section(segment.file_size, "a segment");
        budget.spend(segment.file_size, "bytes in its segments");
        if (segment.type == dynamic_segment) {
            for (const auto [tag, value] : content.read_array<std::array<std::uint64_t, 2>>(
                     segment.file_size / 16, "the dynamic section"))
                dynamic.emplace(tag, value);
            continue;
        }
        if (segment.address > bytes_.size())
            budget.spend(segment.address - bytes_.size(), "bytes in its segments");
        bytes_.resize(std::max(bytes_.size(), to_size(segment.address + segment.file_size)));
        std::ranges::copy(content.rest(), bytes_.data() + segment.address);
    }
    for (const ElfRelocation& relocation :
         Reader(bytes_)
             .from(dynamic[relocations_tag], "the relocations")
             .read_array<ElfRelocation>(dynamic[relocations_size_tag] / sizeof(ElfRelocation),
                                        "the relocations")) {
        if (relocation.symbol == 0 && relocation.address < size() &&
            size() - relocation.address >= pointer_size_)
            store_unaligned(&bytes_[to_size(relocation.address)], relocation.addend);
    }
}

std::int32_t ModuleImage::integer_at(std::size_t address) const {
    return address < size() && size() - address >= 4 ? load_unaligned<std::int32_t>(&bytes_[address]) : 0;
}

std::optional<std::string_view> ModuleImage::text_from(std::size_t address) const {
    constexpr std::size_t longest = 128;
    const auto target = static_cast<std::uint32_t>(integer_at(address));
    if (target < first_text_ || target >= size() || (pointer_size_ == 8 && integer_at(address + 4) != 0))
        return std::nullopt;
    const std::string_view rest = as_text(bytes_).substr(target, longest);
    const std::size_t end = rest.find('\0');
    return end == std::string_view::npos ? std::nullopt : std::optional(rest.substr(0, end));
}

}  // namespace urtext::quake3
