#include "quake3/qvm/structure.hpp"

#include <algorithm>

#include "core/failure.hpp"
#include "core/limits.hpp"
#include "quake3/qvm/opcodes.hpp"

namespace urtext::quake3 {
namespace {

bool is_inside(const Procedure& procedure, std::int32_t target) {
    return target > procedure.first && target < procedure.end;
}

class Verifier {
public:
    explicit Verifier(const Qvm& module) : module_(module), depth_known_(module.code.size()) {
        structure_.depths.resize(module.code.size());
        structure_.last_jumpers.resize(module.code.size(), -1);
    }

    Structure run() && {
        if (module_.code.empty()) malformed({}, "the module has no code");
        for (number_ = 0; number_ < std::ssize(module_.code); ++number_) {
            const auto [opcode, operand] = module_.code[number_];
            if (static_cast<std::size_t>(opcode) >= opcode_table.size())
                malformed({}, "instruction {}: no such opcode", number_);
            if (opcode == Opcode::enter) structure_.procedures.push_back({number_, 0, operand});
            if (structure_.procedures.empty()) refuse("expected ENTER, with which a module starts");
            structure_.procedures.back().end = number_ + 1;
        }
        for (Procedure& procedure : structure_.procedures) check(procedure);
        return std::move(structure_);
    }

private:
    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        malformed({}, "instruction {} ({}): {}", number_, info_of(module_.code[number_].opcode).name,
                  fmt::format(format, std::forward<Args>(args)...));
    }

    void arrive(std::int32_t target, int depth) {
        if (depth_known_[target] && structure_.depths[target] != depth) {
            refuse("instruction {} is reached with {} words on the operand stack, and also with {}", target,
                   depth, structure_.depths[target]);
        }
        depth_known_[target] = true;
        structure_.depths[target] = static_cast<std::uint8_t>(depth);
    }

    void check_operand(const Procedure& procedure, int depth_after) const {
        const auto [opcode, operand] = module_.code[number_];
        const auto largest_frame = static_cast<std::int32_t>(limits::module_stack);
        if (opcode == Opcode::enter && (operand < 0 || operand > largest_frame)) {
            refuse("found a frame of {} bytes, expected 0 to {}", operand, largest_frame);
        }
        if (opcode == Opcode::leave && operand != procedure.frame_size) {
            refuse("found a frame of {} bytes, but ENTER made one of {}", operand, procedure.frame_size);
        }
        if (opcode == Opcode::leave && depth_after != 0) {
            refuse("found {} words on the operand stack, expected only the result", depth_after + 1);
        }
        if (opcode == Opcode::call && procedure.frame_size < 8) {
            refuse("a call needs a frame of at least 8 bytes, but ENTER made one of {}",
                   procedure.frame_size);
        }
        if (opcode == Opcode::block_copy && operand < 0) refuse("found a size of {}", operand);
        if (is_branch(opcode) && !is_inside(procedure, operand)) {
            refuse("found the target {}, expected one in its procedure, {} to {}", operand,
                   procedure.first + 1, procedure.end - 1);
        }
    }

    void check(Procedure& procedure) {
        // Find all branch targets first: a JUMP that is one may pop another word than the CONST before it.
        for (number_ = procedure.first; number_ < procedure.end; ++number_) {
            const auto [opcode, operand] = module_.code[number_];
            const bool jumps = opcode == Opcode::const_ && number_ + 1 < procedure.end &&
                               module_.code[number_ + 1].opcode == Opcode::jump;
            if ((is_branch(opcode) || jumps) && is_inside(procedure, operand))
                structure_.last_jumpers[operand] = number_ + (jumps ? 1 : 0);
        }
        int depth = 0;
        bool falls_in = true;
        for (number_ = procedure.first; number_ < procedure.end; ++number_) {
            const Opcode opcode = module_.code[number_].opcode;
            if (!falls_in) depth = structure_.depths[number_];
            arrive(number_, depth);
            const OpcodeInfo& info = info_of(opcode);
            if (depth < info.pops) refuse("needs {} words on the operand stack, found {}", info.pops, depth);
            depth += info.pushes - info.pops;
            if (depth > Structure::deepest_operand_stack) refuse("the operand stack overflows");
            check_operand(procedure, depth);

            if (const auto target = structure_.direct_target(module_, procedure, number_)) {
                arrive(*target, depth);
            } else if (opcode == Opcode::jump) {
                if (depth != 0)
                    refuse("a computed jump leaves {} words on the operand stack, expected none", depth);
                procedure.has_computed_jump = true;
            }
            falls_in = opcode != Opcode::jump && opcode != Opcode::leave;
        }
        number_ = procedure.end - 1;
        if (falls_in) refuse("the procedure runs past its end; expected LEAVE or JUMP");
    }

    const Qvm& module_;
    Structure structure_;
    std::vector<bool> depth_known_;
    std::int32_t number_ = 0;
};

}  // namespace

std::optional<std::int32_t> Structure::direct_target(const Qvm& module, const Procedure& procedure,
                                                     std::int32_t number) const {
    if (is_branch(module.code[number].opcode)) return module.code[number].operand;
    if (module.code[number].opcode != Opcode::jump || last_jumpers[number] >= 0) return std::nullopt;
    const auto [opcode, operand] = module.code[number - 1];
    return opcode == Opcode::const_ && is_inside(procedure, operand) ? std::optional(operand) : std::nullopt;
}

Structure analyse(const Qvm& module) {
    return Verifier(module).run();
}

Result<void> verify(const Qvm& module) {
    return guarded(module.name, [&] { analyse(module); });
}

}  // namespace urtext::quake3
