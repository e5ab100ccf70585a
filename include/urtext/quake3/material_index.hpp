// Which script defines which of Quake 3's materials. The index keeps its search path alive.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/error.hpp"
#include "urtext/files/search_path.hpp"
#include "urtext/quake3/dialect.hpp"

namespace urtext::quake3 {

struct MaterialDefinition {
    std::string name;
    FoundFile script;
    std::uint64_t line = 0;
    std::string text;  ///< From its opening brace to its closing one.
    /// False if the script itself is hidden by another of its name or by a .mtr, so that the engine never
    /// reads it.
    bool loaded = true;
    std::uint64_t text_line = 0;
};

/// The materials that scripts/*.shader define. Constant once made; any number of threads may use it.
class MaterialIndex {
public:
    /// A script that cannot be read, or lacks a brace, is left out whole, as in the engine, with a warning.
    explicit MaterialIndex(SearchPath files, Dialect dialect = Dialect::ioquake3);

    Dialect dialect() const { return dialect_; }

    /// The definitions of `name`, whose case and extension do not count. The engine uses the first, if that
    /// is `loaded`. Among scripts of different names that is the one in the *lowest* pk3.
    std::span<const MaterialDefinition> find_all(std::string_view name) const&;
    std::vector<MaterialDefinition> find_all(std::string_view name) const&& {
        return {find_all(name).begin(), find_all(name).end()};
    }
    /// All defined names, in lower case and sorted. Append a dot to one that has a dot before passing it to
    /// find_all(), which strips an extension.
    std::vector<std::string> names() const;
    const Warnings& warnings() const& { return warnings_; }
    Warnings warnings() const&& { return warnings_; }

private:
    void add_script(const FoundFile& script, bool loaded);

    SearchPath files_;
    Dialect dialect_;
    std::map<std::string, std::vector<MaterialDefinition>> definitions_;
    Warnings warnings_;
};

}  // namespace urtext::quake3
