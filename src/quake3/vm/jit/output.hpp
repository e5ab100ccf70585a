// The code that is being written, and what its procedures share.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "quake3/vm/jit/runtime.hpp"

namespace urtext::quake3::vm {

class Output {
public:
    Output(x86::Assembler& assembler, Runtime& shared)
        : code(assembler), runtime(shared), stubs(emit_stubs(assembler, shared)) {}

    void call(const asmjit::Label& target, Runtime::Place from) {
        code.call(target);
        runtime.return_sites.push_back({static_cast<std::uint32_t>(code.offset()), from});
    }

    /// Puts off the code for a rare case until its procedure has ended.
    asmjit::Label rare_case(std::function<void()> emit) {
        return rare_cases_.emplace_back(new_label(code), std::move(emit)).first;
    }

    asmjit::Label exit_with(Fault fault, Runtime::Place place) {
        return rare_case([this, fault, place] {
            code.mov(x86::ecx, static_cast<std::int32_t>(fault));
            call(stubs.fault, place);
        });
    }

    void end_procedure() {
        for (const auto& [label, emit] : rare_cases_) {
            code.bind(label);
            emit();
        }
        rare_cases_.clear();
    }

    x86::Assembler& code;
    Runtime& runtime;
    const Stubs stubs;

private:
    std::vector<std::pair<asmjit::Label, std::function<void()>>> rare_cases_;
};

}  // namespace urtext::quake3::vm
