#include "core/hash.hpp"
#include "formats/format.hpp"
#include "quake3/qvm/opcodes.hpp"

namespace urtext::formats {
namespace {

struct QvmFile : Document {
    using Document::Document;

    Record summary() override {
        unwrap(verify(module));
        return {{"sha256", sha256(target.content.bytes())},
                {"version", module.version},
                {"magic", fmt::format("{:08x}", quake3::qvm_magic(module.version))},
                {"instructions", module.code.size()},
                {"code", module.code_size},
                {"data", module.data.size()},
                {"lit", module.lit.size()},
                {"bss", module.bss_size},
                {"jtrg", 4 * module.jump_targets.size()},
                {"memory", module.memory_size()},
                {"procedures",
                 std::ranges::count(module.code, quake3::Opcode::enter, &quake3::Instruction::opcode)},
                {"listing_sha256", sha256(as_bytes(listing(module)))}};
    }

    void report(const ReportOptions& /*options*/, Report& report) override {
        report.record("MODULE")
            .number("version", module.version)
            .number("data", module.data.size())
            .number("lit", module.lit.size());
        report.number("bss", module.bss_size).number("memory", module.memory_size());
        report_each(report, "INSTRUCTION", module.code, [&](const quake3::Instruction& instruction) {
            report.number("opcode", static_cast<int>(instruction.opcode))
                .number("operand", instruction.operand);
        });
    }

    bool check(Extent /*extent*/) override {
        unwrap(verify(module));
        return false;
    }

    const quake3::Qvm module = unwrap(quake3::parse_qvm(target.content.bytes(), target.name));
};

bool is_module(std::string_view content) {
    return content.starts_with("\x44\x14\x72\x12") || content.starts_with("\x45\x14\x72\x12") ||
           content.starts_with("NTVE");
}

}  // namespace

extern const Format quake3_module{"qvm", ".qvm", "quake3", Category::other, is_module, open_as<QvmFile>};

}  // namespace urtext::formats
