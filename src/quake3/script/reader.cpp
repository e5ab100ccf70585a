#include "quake3/script/reader.hpp"

#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::quake3::script {

ScriptReader::ScriptReader(const Host& host, std::string name, Blob content, Macros macros)
    : host_(host), macros_(std::move(macros)) {
    files_.emplace_back(std::move(name), std::move(content));
}

void ScriptReader::complain(Gravity gravity, std::string_view message) {
    has_had_error_ = has_had_error_ || gravity == Gravity::error;
    spend(16);
    host_.print(fmt::format("{}: file {}, line {}: {}\n", gravity == Gravity::error ? "^1Error" : "^3Warning",
                            files_.back().name, line(), message));
}

void ScriptReader::spend(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > limits::script_steps)
        fail(ErrorCode::limit, Place{.file = files_.back().name, .line = line()},
             "one token takes more than {} steps, as when macros expand to one another",
             limits::script_steps);
}

void ScriptReader::check_weight(std::uint64_t more) const {
    if (macros_.weight + waiting_weight_ + more > limits::script_tokens)
        fail(ErrorCode::limit, Place{.file = files_.back().name, .line = line()},
             "its macros hold more than {} tokens", limits::script_tokens);
}

void ScriptReader::put_back(Token token) {
    check_weight(weight_of(token));
    waiting_weight_ += weight_of(token);
    waiting_.push_back(std::move(token));
}

std::optional<Token> ScriptReader::next_raw() {
    spend(1);
    if (!waiting_.empty()) {
        Token token = std::move(waiting_.back());
        waiting_.pop_back();
        waiting_weight_ -= weight_of(token);
        return token;
    }
    // An error in an included file ends only that file.
    for (;; files_.pop_back()) {
        if (std::optional<Token> token = files_.back().next(
                [this](Gravity gravity, std::string_view message) { complain(gravity, message); }))
            return token;
        while (files_.back().is_at_end() && !conditions_.empty() &&
               conditions_.back().file_depth == files_.size()) {
            complain(Gravity::warning, "an #endif is missing");
            conditions_.pop_back();
        }
        if (files_.size() == 1) return std::nullopt;
    }
}

std::optional<Token> ScriptReader::next_on_line() {
    for (std::int32_t allowed = 0;; allowed = 1) {
        std::optional<Token> token = next_raw();
        if (token && token->lines_crossed > allowed) {
            put_back(std::move(*token));
            return std::nullopt;
        }
        if (!token || !token->is("\\")) return token;
    }
}

// A string comes out even of a branch that is skipped.
std::optional<Token> ScriptReader::next_expanded() {
    while (std::optional<Token> token = next_raw()) {
        if (token->is("#") || token->is("##") || token->is("$")) {
            run_directive(token->is("$"));
            continue;
        }
        if (token->type != Token::Type::string && skips()) continue;
        if (token->type != Token::Type::name || !macros_.by_name.contains(token->text)) return token;
        if (!expand(token->text)) break;
    }
    return std::nullopt;
}

std::optional<Token> ScriptReader::next_or_complain() {
    try {
        return next_expanded();
    } catch (const Fault& fault) {
        complain(fault.gravity, fault.message);
        return std::nullopt;
    }
}

std::optional<Token> ScriptReader::next() {
    steps_ = 0;
    std::optional<Token> token = next_or_complain();
    while (token && token->type == Token::Type::string) {
        std::optional<Token> following = next_or_complain();
        if (!following) break;
        if (following->type != Token::Type::string) {
            put_back(std::move(*following));
            break;
        }
        token->text += following->text;
        if (token->text.size() + 2 < longest_token) continue;
        complain(Gravity::error, "a string is too long");
        token.reset();
    }
    if (host_.spend) host_.spend(steps_);
    return token;
}

}  // namespace urtext::quake3::script
