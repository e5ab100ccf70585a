#include "quake3/material/script.hpp"

#include "core/array_builder.hpp"
#include "core/typed_text.hpp"
#include "level/validation.hpp"
#include "quake3/search/folder_list.hpp"
#include "quake3/tokens.hpp"

namespace urtext::quake3 {

namespace {

MaterialScript split_at(const Blob& content, Breaks breaks) {
    NamesBuilder names;
    ArrayBuilder<MaterialScript::Body> bodies;
    Tokens tokens(content.text(), breaks);
    for (auto name = tokens.next(); name && !name->empty(); name = tokens.next()) {
        const auto name_line = static_cast<std::uint32_t>(tokens.line());
        const bool has_brace = tokens.next() == "{";
        // Once a script has passed, the engine skips stray words in pairs.
        if (!has_brace && breaks == Breaks::comments) continue;
        if (!has_brace)
            malformed(at_line(name_line), "material {} is missing its opening brace", quote(*name));
        const auto start = static_cast<std::int32_t>(tokens.token_offset());
        const auto line = static_cast<std::uint32_t>(tokens.line());
        for (std::size_t depth = 1; depth > 0;) {
            const auto token = tokens.next();
            if (!token)
                malformed(at_line(name_line), "material {} is missing its closing brace", quote(*name));
            if (token == "{") ++depth;
            if (token == "}") --depth;
        }
        names.add(*name);
        bodies.push_back({{start, static_cast<std::int32_t>(tokens.offset()) - start}, name_line, line});
    }
    return {names.finish(), bodies.finish(), content};
}

}  // namespace

MaterialScript split_script(const Blob& content, const DialectRules& rules) {
    if (content.size() > INT32_MAX)
        fail(ErrorCode::limit, {}, "the script has more than {} bytes", INT32_MAX);
    if (is_utf16(content.text())) malformed({}, "the text is UTF-16, and must be saved as UTF-8 or ANSI");
    if (rules.is_ids) split_at(content, Breaks::blanks);
    return split_at(content, breaks_in_scripts(rules));
}

MaterialDefinition definition_in(const MaterialScript& script, std::size_t index, const FoundFile& file) {
    return {std::string(script.names[index]), file, script.bodies[index].name_line,
            std::string(script.body(index)),  true, script.bodies[index].line};
}

bool is_valid(const MaterialScript& script) {
    return level::is_valid(script.names) && script.names.size() == script.bodies.size() &&
           level::every(script.bodies,
                        [&](const auto& body) { return level::lies_within(body.text, script.text.size()); });
}

Warning ignoring_script(const Error& reason) {
    const bool is_its_text = reason.code == ErrorCode::malformed && !reason.place.offset;
    return as_warning(reason, is_its_text ? Code::broken_definition : Code::none, {},
                      "; the whole script is ignored");
}

std::string script_read_for(const SearchPath& files, std::string_view name, const DialectRules& rules) {
    if (rules.script_override.empty()) return std::string(name);
    std::string other = fmt::format("{}{}", without_extension(name), rules.script_override);
    const std::optional<FoundFile> file = files.find_if_any(other);
    return file && file->size > 0 ? other : std::string(name);
}

// The engine joins the scripts last to first, and takes the first definition that it meets.
std::vector<std::string> script_names(const SearchPath& files, const DialectRules& rules,
                                      Warnings& warnings) {
    Listing scripts = list_folder(files, "scripts", ".shader");
    std::ranges::move(scripts.warnings, std::back_inserter(warnings));
    std::vector<std::string> names;
    for (const FoundFile& file : scripts) names.push_back(script_read_for(files, file.name, rules));
    std::ranges::reverse(names);
    return names;
}

std::string_view without_extension(std::string_view name) {
    const std::size_t dot = name.find_last_of("./");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

}  // namespace urtext::quake3
