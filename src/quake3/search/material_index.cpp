#include "urtext/quake3/material_index.hpp"

#include <set>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "files/engine_reading.hpp"
#include "quake3/material/script.hpp"
#include "quake3/search/folder_list.hpp"

namespace urtext::quake3 {
namespace {

std::vector<MaterialDefinition> definitions_in(const FoundFile& file, bool loaded, Dialect dialect) {
    const MaterialScript script = split_script(unwrap(read_as_engine(file)), rules_of(dialect));
    std::vector<MaterialDefinition> definitions;
    definitions.reserve(script.names.size());
    for (std::size_t i = 0; i < script.names.size(); ++i)
        definitions.emplace_back(definition_in(script, i, file)).loaded = loaded;
    return definitions;
}

}  // namespace

MaterialIndex::MaterialIndex(SearchPath files, Dialect dialect)
    : files_(std::move(files)), dialect_(dialect) {
    std::set<std::pair<const Archive::Member*, std::string>> read;
    for (const std::string& name : script_names(files_, rules_of(dialect), warnings_)) {
        if (const Result<FoundFile> script = files_.find(name)) {
            read.emplace(script->member, location(*script));
            add_script(*script, true);
        }
    }
    for (const FoundFile& copy : copies_in_folder(files_, "scripts", ".shader")) {
        if (!read.contains({copy.member, location(copy)})) add_script(copy, false);
    }
}

void MaterialIndex::add_script(const FoundFile& script, bool loaded) {
    auto found = guarded(location(script), [&] { return definitions_in(script, loaded, dialect_); });
    if (!found) {
        if (loaded) warnings_.push_back(ignoring_script(found.error()));
        return;
    }
    for (MaterialDefinition& definition : *found) {
        definitions_[lower_case(definition.name)].push_back(std::move(definition));
    }
}

std::vector<std::string> MaterialIndex::names() const {
    std::vector<std::string> all;
    all.reserve(definitions_.size());
    for (const auto& [name, definitions] : definitions_) all.push_back(name);
    return all;
}

std::span<const MaterialDefinition> MaterialIndex::find_all(std::string_view name) const& {
    const auto found = definitions_.find(lower_case(without_extension(name)));
    if (found == definitions_.end()) return {};
    return found->second;
}

}  // namespace urtext::quake3
