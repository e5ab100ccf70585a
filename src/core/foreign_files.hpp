// The kinds of file that Urtext knows but does not read, so that a refusal can say what a file is.
#pragma once

#include <string_view>

#include "urtext/core/bytes.hpp"

namespace urtext {

struct ForeignKind {
    std::string_view name;  ///< Such as "a Quake 1 map".
    /// Those under which it is no mistake, between spaces.
    std::string_view extensions;
    /// What it starts with. Without that or `has_form`, the extension alone tells it.
    std::string_view signature = {};
    bool (*has_form)(std::string_view content) = nullptr;
    std::string_view advice = {};
    /// In a game of this engine it is read all the same, under one of its `extensions`.
    std::string_view engine = {};
};

/// Whether it starts as a Quake 3 demo does. A demo's first bytes are any number, and so may be any
/// signature.
bool is_chain_of_records(std::string_view content);

/// What the content shows a file to be, if its `name` says otherwise. Null for any other.
const ForeignKind* misnamed_kind(Bytes content, std::string_view name);
/// What a file is, if its `name` says so too. Null for any other.
const ForeignKind* named_kind(Bytes content, std::string_view name);

/// Throws a Failure with the detail Code::foreign_file. `expected` is such as "a zip archive".
[[noreturn]] void refuse_kind(const ForeignKind& kind, std::string_view expected = {});
/// The same for misnamed_kind(), if there is one. Without a `name`, any kind with a signature is refused.
void refuse_misnamed(Bytes content, std::string_view name = {}, std::string_view expected = {});

}  // namespace urtext
