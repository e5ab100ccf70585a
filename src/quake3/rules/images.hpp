#pragma once

#include "quake3/dialects.hpp"

namespace urtext::quake3 {

/// What the program's loader for the extension of `name` has against the file, if anything. The warning
/// names no file.
class ImageJudge {
public:
    /// Decodes the kinds for which the engines use a library, once for all dialects. Both must outlive this.
    ImageJudge(std::string_view name, const Blob& file);

    std::optional<Warning> fault_for(const DialectRules& rules) const;

private:
    std::optional<Warning> layout_fault(const DialectRules& rules) const;

    std::string_view name_;
    Bytes file_;
    std::uint64_t pixels_ = 0;
    std::optional<Warning> decoding_fault_;
};

}  // namespace urtext::quake3
