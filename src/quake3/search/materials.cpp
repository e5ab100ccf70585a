#include "urtext/quake3/materials.hpp"

#include <set>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/search/folder_list.hpp"
#include "quake3/tokens.hpp"

namespace urtext::quake3 {
namespace {

std::vector<MaterialDefinition> split_script(const FoundFile& script, bool loaded) {
    const Blob content = unwrap(read_file(script));
    const std::string_view text = content.text();
    std::vector<MaterialDefinition> definitions;
    Tokens tokens(text);
    for (auto name = tokens.next(); name && !name->empty(); name = tokens.next()) {
        const std::uint64_t line = tokens.line();
        if (tokens.next() != "{")
            malformed(at_line(line), "material {} is missing its opening brace", quote(*name));
        const std::size_t start = tokens.token_offset();
        for (std::size_t depth = 1; depth > 0;) {
            const auto token = tokens.next();
            if (!token) malformed(at_line(line), "material {} is missing its closing brace", quote(*name));
            if (token == "{") ++depth;
            if (token == "}") --depth;
        }
        definitions.push_back({std::string(*name), script, line,
                               std::string(text.substr(start, tokens.offset() - start)), loaded});
    }
    return definitions;
}

std::string_view without_extension(std::string_view name) {
    const std::size_t dot = name.find_last_of("./");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

}  // namespace

MaterialIndex::MaterialIndex(SearchPath files) : files_(std::move(files)) {
    std::set<std::pair<const Archive::Member*, std::string>> read;
    const std::vector<FoundFile> listed = list_folder(files_, "scripts", ".shader");
    // The engine joins the scripts last to first, and takes the first definition that it meets.
    for (std::size_t i = listed.size(); i-- > 0;) {
        if (const Result<FoundFile> script = files_.find(listed[i].name)) {
            read.emplace(script->member, location(*script));
            add_script(*script, true);
        }
    }
    for (const FoundFile& copy : copies_in_folder(files_, "scripts", ".shader")) {
        if (!read.contains({copy.member, location(copy)})) add_script(copy, false);
    }
}

void MaterialIndex::add_script(const FoundFile& script, bool loaded) {
    auto found = guarded(location(script), [&] { return split_script(script, loaded); });
    if (!found) {
        if (loaded)
            warnings_.push_back(
                {found.error().place, found.error().message + "; the whole script is ignored"});
        return;
    }
    for (MaterialDefinition& definition : *found) {
        definitions_[lower_case(definition.name)].push_back(std::move(definition));
    }
}

std::span<const MaterialDefinition> MaterialIndex::find_all(std::string_view name) const {
    const auto found = definitions_.find(lower_case(without_extension(name)));
    if (found == definitions_.end()) return {};
    return found->second;
}

}  // namespace urtext::quake3
