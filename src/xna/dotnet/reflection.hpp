// The content pipeline's rules for which members of a type it stores.
#pragma once

#include "xna/dotnet/assembly.hpp"

namespace urtext::xna {

/// Every type of these that an XNB could hold, and as `extern` each that they lead to and lack. Of two of one
/// name the first counts. Throws a Failure.
KnownTypes reflected_types(std::span<const Assembly> assemblies);

/// Whether an assembly of that name is XNA itself, or one of its successors.
bool is_xna_runtime(std::string_view assembly);

}  // namespace urtext::xna
