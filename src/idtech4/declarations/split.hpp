#pragma once

#include "idtech4/declarations/guides.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

struct DeclarationFolder {
    std::string_view folder;
    std::string_view extension;
    DeclarationType default_type;
};

/// In the order in which the engine reads them.
std::span<const DeclarationFolder> declaration_folders(Dialect dialect);

/// `guides` is null for Doom 3.
DeclarationFile split_declarations(const Blob& content, std::string_view name, DeclarationType default_type,
                                   const Guides* guides);

}  // namespace urtext::idtech4
