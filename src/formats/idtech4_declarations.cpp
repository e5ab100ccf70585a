#include <map>

#include "formats/format.hpp"
#include "urtext/idtech4/declarations.hpp"

namespace urtext::formats {
namespace {

// Quake 4's types include Doom 3's.
Summary summarise_declarations(const Target& target) {
    idtech4::DeclarationFile file =
        idtech4::split_declarations(target.content, target.name, idtech4::Dialect::quake4);
    std::map<idtech4::DeclarationType, std::int64_t> counts;
    for (const idtech4::Declaration& declaration : file.declarations) ++counts[declaration.type];
    Record fields{{"declarations", file.declarations.size()}};
    for (const auto& [type, count] : counts) fields.push_back({std::string(name_of(type)), count});
    return {std::move(fields), std::move(file.warnings)};
}

}  // namespace

const Format idtech4_declarations{"declarations", ".mtr .skin .sndshd .def .fx .prt .af .pda", nullptr,
                                  summarise_declarations};

}  // namespace urtext::formats
