#pragma once

#include "idtech4/declarations/guides.hpp"
#include "idtech4/dialect_set.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::idtech4 {

struct DeclarationFolder {
    std::string_view folder;
    std::string_view extension;
    DeclarationType default_type;
    DialectSet dialects = in::all;
    bool is_flat = false;  ///< No dialect reads the folders within it.
};

/// In the order in which the engine reads them.
std::vector<DeclarationFolder> declaration_folders(Dialect dialect);
/// By the file's extension: one of the dialect's if it has one, and that of materials if none has.
DeclarationFolder folder_for(std::string_view file, Dialect dialect);

/// `guides` is null for a dialect without them.
DeclarationFile split_declarations(const Blob& content, std::string_view name, DeclarationType default_type,
                                   Dialect dialect, const Guides* guides);

}  // namespace urtext::idtech4
