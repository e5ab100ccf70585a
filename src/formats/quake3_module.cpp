#include <algorithm>

#include "core/failure.hpp"
#include "core/hash.hpp"
#include "formats/reports.hpp"
#include "quake3/qvm/opcodes.hpp"

namespace urtext::formats {
namespace {

using namespace quake3;

Summary summarise_module(const Target& target) {
    const Qvm module = unwrap(parse_qvm(target.content.bytes(), target.name));
    unwrap(verify(module));
    return {{{"sha256", sha256(target.content.bytes())},
             {"version", module.version},
             {"magic", fmt::format("{:08x}", qvm_magic(module.version))},
             {"instructions", module.code.size()},
             {"code", module.code_size},
             {"data", module.data.size()},
             {"lit", module.lit.size()},
             {"bss", module.bss_size},
             {"jtrg", 4 * module.jump_targets.size()},
             {"memory", module.memory_size()},
             {"procedures", std::ranges::count(module.code, Opcode::enter, &Instruction::opcode)},
             {"listing_sha256", sha256(as_bytes(listing(module)))}}};
}

bool is_module(std::string_view content) {
    return content.starts_with("\x44\x14\x72\x12") || content.starts_with("\x45\x14\x72\x12") ||
           content.starts_with("NTVE");
}

}  // namespace

const Format quake3_module{"qvm", ".qvm", is_module, summarise_module, report_quake3_module};

}  // namespace urtext::formats
