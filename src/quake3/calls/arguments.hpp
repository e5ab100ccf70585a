// A system call's arguments, the same for a QVM and for a native module.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"
#include "urtext/core/geometry.hpp"
#include "urtext/quake3/system_call.hpp"
#include "urtext/quake3/vm.hpp"

namespace urtext::quake3 {

/// An integer, a float's bits, or an address in the module.
using Word = std::int64_t;

/// Turns a module's addresses into pointers. For a QVM they are masked and checked. A native module's are
/// trusted.
class ModuleMemory {
public:
    ModuleMemory() = default;
    explicit ModuleMemory(Vm& vm) : vm_(&vm), confined_(vm.memory()) {}

    /// All from `address` to the end of memory.
    std::span<std::uint8_t> rest(Word address) const {
        if (address == 0) fail(ErrorCode::fault, {}, "a pointer is null");
        // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how a native module passes them.
        if (confined_.empty()) return {reinterpret_cast<std::uint8_t*>(address), INT32_MAX};
        return confined_.subspan(address & (confined_.size() - 1));
    }

    std::span<std::uint8_t> buffer(Word address, std::int64_t size) const {
        if (size == 0) return {};
        const std::span<std::uint8_t> all = rest(address);
        if (size < 0 || size > std::ssize(all)) {
            fail(ErrorCode::fault, {}, "a buffer of {} bytes at address {} does not end inside memory", size,
                 address);
        }
        return all.first(to_size(size));
    }

    std::string_view string(Word address) const;

    void charge(std::int64_t instructions) const {
        if (vm_) vm_->charge(instructions);
    }

    ModuleMemory without_charges() const {
        ModuleMemory copy = *this;
        copy.vm_ = nullptr;
        return copy;
    }

private:
    Vm* vm_ = nullptr;
    std::span<std::uint8_t> confined_;
};

struct Arguments {
    static constexpr std::size_t most = 7;

    static Arguments of(Vm& vm, CallArguments words) {
        return {ModuleMemory(vm), {words[0], words[1], words[2], words[3], words[4], words[5], words[6]}};
    }

    bool is_null(std::size_t i) const { return words[i] == 0; }
    std::int32_t integer(std::size_t i) const { return static_cast<std::int32_t>(words[i]); }
    float real(std::size_t i) const { return std::bit_cast<float>(integer(i)); }
    std::string_view text(std::size_t i) const { return memory.string(words[i]); }
    std::string_view text_or_empty(std::size_t i) const { return is_null(i) ? "" : text(i); }
    Vec3 vector(std::size_t i) const { return read<Vec3>(i); }
    Vec3 vector_or_zero(std::size_t i) const { return is_null(i) ? Vec3{} : vector(i); }

    /// Its size counts against the budget.
    std::span<std::uint8_t> buffer(std::size_t i, std::int64_t size) const {
        memory.charge(size / 4);
        return memory.buffer(words[i], size);
    }

    template <class T>
    T read(std::size_t i) const {
        return load_unaligned<T>(memory.buffer(words[i], sizeof(T)).data());
    }

    template <class T>
    void write(std::size_t i, const T& value) const {
        store_unaligned(memory.buffer(words[i], sizeof value).data(), value);
    }

    /// Argument i is a buffer and the next one its size. The text is cut to fit, and with `pads_text` the
    /// rest is filled with zeros.
    void write_text(std::size_t i, std::string_view text) const;

    ModuleMemory memory;
    std::array<Word, most> words{};
    bool pads_text = true;
};

/// The engine's trace structure, as a module receives it.
struct ModuleTrace {
    std::int32_t all_solid;
    std::int32_t start_solid;
    float fraction;
    Vec3 end;
    Vec3 normal;
    float dist;
    std::array<std::uint8_t, 4> type_and_signbits;
    std::int32_t surface_flags;
    std::int32_t contents;
    std::int32_t entity;
};

/// For a number that is_library_call().
Word library_call(std::int32_t number, const Arguments& arguments);

/// Never fails: what a bad pointer points to is left out.
SystemCall record_call(std::int32_t number, const Arguments& arguments, Word result);

}  // namespace urtext::quake3
