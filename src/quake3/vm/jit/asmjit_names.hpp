// What asmjit has renamed: the kinds of register in 1.17, and its methods in 1.18.
#pragma once

#include <cstdint>
#include <string>

#include <asmjit/x86.h>

namespace urtext::quake3::vm {

namespace x86 = asmjit::x86;
namespace inst = x86::Inst;

using Xmm = std::remove_const_t<decltype(x86::xmm0)>;

#if ASMJIT_LIBRARY_VERSION >= 0x011200
#define URTEXT_ASMJIT_NAME(before, now) now
#else
#define URTEXT_ASMJIT_NAME(before, now) before
#endif

inline asmjit::Label new_label(x86::Assembler& code) {
    return code.URTEXT_ASMJIT_NAME(newLabel, new_label)();
}

inline void pad_with_long_nops(x86::Assembler& code) {
    code.URTEXT_ASMJIT_NAME(addEncodingOptions,
                            add_encoding_options)(asmjit::EncodingOptions::kOptimizedAlign);
}

inline bool is_valid(const asmjit::Label& label) {
    return label.URTEXT_ASMJIT_NAME(isValid, is_valid)();
}

inline bool is_register(const asmjit::Operand& operand) {
    return operand.URTEXT_ASMJIT_NAME(isReg, is_reg)();
}

inline bool is_memory(const asmjit::Operand& operand) {
    return operand.URTEXT_ASMJIT_NAME(isMem, is_mem)();
}

/// Code for this machine, and the first error in writing it.
class CodeBuffer final : private asmjit::ErrorHandler {
public:
    CodeBuffer() {
        holder.init(asmjit::Environment::host());
        holder.URTEXT_ASMJIT_NAME(setErrorHandler, set_error_handler)(this);
    }

    std::size_t size() const { return holder.URTEXT_ASMJIT_NAME(codeSize, code_size)(); }
    void copy_to(std::uint8_t* target) {
        holder.URTEXT_ASMJIT_NAME(copyFlattenedData, copy_flattened_data)(target, size());
    }

    asmjit::CodeHolder holder;
    std::string first_error;

private:
    void URTEXT_ASMJIT_NAME(handleError, handle_error)(asmjit::Error /*code*/, const char* text,
                                                       asmjit::BaseEmitter* /*origin*/) override {
        if (first_error.empty()) first_error = text;
    }
};

#undef URTEXT_ASMJIT_NAME

}  // namespace urtext::quake3::vm
