// The engine's script reader: a preprocessor much like C's. docs/game-modules.md lists where it differs.
#pragma once

#include <map>
#include <memory>

#include "quake3/script/expression.hpp"

namespace urtext::quake3::script {

struct Macro {
    std::map<std::string, std::size_t> parameters;  ///< With their places.
    std::vector<Token> body;
};

struct Macros {
    std::map<std::string, std::shared_ptr<const Macro>> by_name;
    std::uint64_t weight = 0;  ///< Their memory, in tokens.
};

struct Host {
    /// Empty if there is no such file.
    std::function<std::optional<Blob>(std::string_view path)> read;
    std::function<void(std::string_view text)> print;
    /// Hears of the work for each token, in steps that each handle a token.
    std::function<void(std::uint64_t steps)> spend = {};
};

/// Past one of its limits it throws a Failure. `host` must outlive it.
class ScriptReader {
public:
    ScriptReader(const Host& host, std::string name, Blob content, Macros macros);

    /// Empty at the end, after an error, which is printed, and for a macro without a body.
    std::optional<Token> next();

    const std::string& name() const { return files_.front().name; }
    /// In the file that is being read.
    std::int32_t line() const { return files_.back().line; }
    const Macros& macros() const { return macros_; }
    bool has_had_error() const { return has_had_error_; }

private:
    struct Condition {
        bool skips = false, is_else = false;
        std::size_t file_depth = 0;
    };

    // reader.cpp
    void complain(Gravity gravity, std::string_view message);
    void spend(std::uint64_t steps);
    void check_weight(std::uint64_t more) const;
    std::optional<Token> next_raw();
    std::optional<Token> next_on_line();
    void put_back(Token token);
    std::optional<Token> next_expanded();
    std::optional<Token> next_or_complain();
    bool skips() const { return std::ranges::any_of(conditions_, &Condition::skips); }

    // directives.cpp
    void run_directive(bool has_dollar);
    Token name_on_line(std::string_view directive);
    void open_condition(bool holds, bool is_else = false);
    Condition close_condition(std::string_view directive);
    void include();
    Number evaluate_next(bool wants_integer, bool is_in_brackets);
    void put_back_value(bool wants_integer, bool is_in_brackets);

    // macros.cpp
    void define();
    void undefine(const std::string& name);
    void read_parameters(Macro& macro);
    std::vector<std::vector<Token>> read_arguments(const std::string& name, std::size_t count);
    std::vector<Token> substituted(const Macro& macro, const std::vector<std::vector<Token>>& arguments);
    /// Gives false if that leaves nothing.
    bool expand(const std::string& name);

    const Host& host_;
    std::vector<Lexer> files_;
    std::vector<Token> waiting_;  ///< The next is the last.
    std::uint64_t waiting_weight_ = 0, steps_ = 0;
    std::vector<Condition> conditions_;
    Macros macros_;
    bool has_had_error_ = false;
};

/// A long text counts as several tokens.
inline std::uint64_t weight_of(const Token& token) {
    return 1 + token.text.size() / 32;
}

}  // namespace urtext::quake3::script
