#include "idtech4/level/scripts.hpp"

#include <set>

#include "core/limits.hpp"
#include "core/typed_text.hpp"
#include "files/names.hpp"
#include "idtech4/declarations/keywords.hpp"
#include "idtech4/text/lexer.hpp"

namespace urtext::idtech4 {
namespace {

/// Whether the preprocessor takes a part of a file. Expressions are not worked out, so that may be unknown.
enum class Taken { no, perhaps, yes };

Taken opposite(Taken taken) {
    return static_cast<Taken>(static_cast<int>(Taken::yes) - static_cast<int>(taken));
}

/// One #if with its branches.
struct Conditional {
    Taken outside = Taken::yes;
    Taken untaken = Taken::yes;  ///< Whether no earlier branch was taken.
    Taken branch = Taken::yes;

    void enter(Taken condition) {
        branch = std::min({outside, untaken, condition});
        untaken = std::min(untaken, opposite(condition));
    }
};

class ScriptWalk {
public:
    ScriptWalk(const SearchPath& files, const DialectRules& rules) : files_(files), rules_(rules) {}

    ScriptFiles walk(const FoundFile& script, const std::string& needed_by) {
        // Every script sees these macros. Their file is the base game's, and no need of this script.
        if (const std::optional<FoundFile> definitions = files_.find_if_any(rules_.script_definitions)) {
            read(*definitions, {}, Taken::yes, 0);
            seen_.clear();
            found_ = {};
        }
        read(script, needed_by, Taken::yes, 0);
        return std::move(found_);
    }

private:
    void read(const FoundFile& file, const std::string& needed_by, Taken taken, std::size_t depth) {
        if (!seen_.insert(fold_name(file.name)).second) return;
        const std::size_t index = found_.needs.size();
        found_.needs.push_back({NeedKind::script, file.name, needed_by, file});
        const Result<void> outcome = guarded(location(file), [&] {
            if (depth > limits::declaration_depth)
                fail(ErrorCode::limit, {}, "more than {} levels of includes", limits::declaration_depth);
            const Blob content = unwrap(read_file(file));
            Lexer lexer(content.bytes(), syntax::script);
            std::vector<Conditional> open{{.branch = taken}};
            while (lexer.next()) {
                if (lexer.kind() == TokenKind::punctuation && lexer.text() == "#")
                    read_directive(lexer, file, open, depth);
            }
        });
        if (outcome) return;
        found_.needs[index].is_followed = false;
        if (taken == Taken::yes || is_fatal(outcome.error()))
            found_.warnings.push_back(as_warning(
                outcome.error(), outcome.error().code == ErrorCode::limit ? Code::none : Code::broken_script,
                file.name));
    }

    void read_directive(Lexer& lexer, const FoundFile& file, std::vector<Conditional>& open,
                        std::size_t depth) {
        if (!lexer.next_on_line()) malformed(lexer.place(), "directive: the line ends after its \"#\"");
        const std::string directive(lexer.text());
        const Taken taken = open.back().branch;
        if (is_listed(" if ifdef ifndef ", directive)) {
            open.emplace_back(Conditional{.outside = taken}).enter(read_condition(lexer, directive));
        } else if (is_listed(" elif else endif ", directive)) {
            // One that an including file has opened is not known here.
            if (open.size() == 1) return;
            if (directive == "endif") return open.pop_back();
            open.back().enter(directive == "else" ? Taken::yes : read_condition(lexer, directive));
        } else if (taken == Taken::no) {
            lexer.skip_line();
        } else if (directive == "include") {
            read_include(lexer, file, taken, depth);
        } else if (directive == "define" || directive == "undef") {
            if (lexer.next_on_line())
                macros_[std::string(lexer.text())] = directive == "define" ? taken : opposite(taken);
            while (lexer.next_on_line()) {
                if (lexer.text() == "\\") lexer.next();
            }
        } else if (taken == Taken::yes && !is_listed(" line warning pragma eval evalfloat ", directive)) {
            lexer.unexpected("directive", "one that the engine knows and goes on after");
        }
    }

    Taken read_condition(Lexer& lexer, std::string_view directive) const {
        if (!lexer.next_on_line()) return Taken::perhaps;
        if (directive.ends_with("def")) {
            const auto macro = macros_.find(lexer.text());
            const Taken is_defined = macro == macros_.end() ? Taken::no : macro->second;
            return directive == "ifdef" ? is_defined : opposite(is_defined);
        }
        const Taken value = lexer.as_float() != 0 ? Taken::yes : Taken::no;
        return lexer.is_number() && !lexer.next_on_line() ? value : Taken::perhaps;
    }

    static std::string read_included_name(Lexer& lexer) {
        if (!lexer.next_on_line() || (lexer.kind() != TokenKind::string && lexer.text() != "<"))
            lexer.unexpected("#include", "a file's name on the same line");
        if (lexer.kind() == TokenKind::string) return std::string(lexer.text());
        std::string name;
        while (lexer.next_on_line() && lexer.text() != ">") name += lexer.text();
        return name;
    }

    void read_include(Lexer& lexer, const FoundFile& file, Taken taken, std::size_t depth) {
        const std::string name = read_included_name(lexer);
        const std::string needed_by = fmt::format("script {}", file.name);
        if (rules_.wildcard_includes && name.find_first_of("*?[") != std::string::npos) {
            for (const FoundFile& match : files_.list(name)) {
                if (ends_without_case(match.name, ".script")) read(match, needed_by, taken, depth + 1);
            }
            return;
        }
        std::array spellings{file.name.substr(0, file.name.find_last_of("/\\") + 1) + name, name};
        if (rules_.wildcard_includes) std::swap(spellings[0], spellings[1]);
        for (const std::string& spelling : spellings) {
            const std::optional<FoundFile> included = files_.find_if_any(spelling);
            if (!included) continue;
            // As with a level's keys, a script must not get a configuration packed.
            if (has_extension_among(spelling, ".script .h .inc"))
                return read(*included, needed_by, taken, depth + 1);
            return;
        }
        if (taken != Taken::yes || !seen_.insert(fold_name(name)).second) return;
        found_.needs.push_back({NeedKind::script, name, needed_by});
        if (is_of_absent_base(name)) return;
        found_.warnings.push_back({Place{location(file), {}, lexer.place().line},
                                   fmt::format("the game lacks the included script {}", quote(name)),
                                   Code::broken_script, name});
    }

    /// Such as "script/tdm_util.script" in a mission on its own. It is missing, but no fault of the script.
    bool is_of_absent_base(std::string_view name) const {
        const std::string_view main = rules_.main_script;
        return starts_without_case(name, main.substr(0, main.find_last_of("_/") + 1)) &&
               !files_.find_if_any(main);
    }

    const SearchPath& files_;
    const DialectRules& rules_;
    std::map<std::string, Taken, std::less<>> macros_;
    std::set<std::string> seen_;
    ScriptFiles found_;
};

}  // namespace

ScriptFiles follow_script(const SearchPath& files, const FoundFile& script, const std::string& needed_by,
                          const DialectRules& rules) {
    return ScriptWalk(files, rules).walk(script, needed_by);
}

}  // namespace urtext::idtech4
