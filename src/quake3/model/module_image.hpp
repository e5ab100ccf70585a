#pragma once

#include <optional>

#include "urtext/core/bytes.hpp"

namespace urtext::quake3 {

/// A game module's memory before it starts, as if it were loaded at address 0.
class ModuleImage {
public:
    /// A QVM or a 64-bit ELF library. Throws a Failure.
    explicit ModuleImage(Bytes file);

    std::size_t size() const { return bytes_.size(); }
    std::size_t pointer_size() const { return pointer_size_; }
    /// 0 outside the image.
    std::int32_t integer_at(std::size_t address) const;
    /// The short text that the pointer there points to, if it does.
    std::optional<std::string_view> text_from(std::size_t address) const;

private:
    void load_library(Bytes file);

    std::vector<std::uint8_t> bytes_;
    std::size_t pointer_size_ = 4, first_text_ = 1;
};

}  // namespace urtext::quake3
