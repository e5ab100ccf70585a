#pragma once

#include "urtext/check/check.hpp"

namespace urtext::cli {

/// The findings for people. Unless it `lists_all`, those with one cause are told once.
std::string findings_text(std::span<const check::Finding> findings, bool lists_all);

}  // namespace urtext::cli
