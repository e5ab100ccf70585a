#include <nlohmann/json.hpp>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "quake3/procedure/call_frame.hpp"
#include "urtext/quake3/call_text.hpp"

namespace urtext::quake3 {
namespace {

using Json = nlohmann::ordered_json;
using FileReader = std::function<Result<Blob>(const std::string&)>;

class CaseReader {
public:
    CaseReader(std::uint64_t line, const FileReader& read) : line_(line), read_(read) {}

    CallCase read(std::string_view text) const {
        CallCase one{std::to_string(line_), line_};
        const Json object = parsed(text);
        require(object.is_object(), "a case", object, "an object");
        for (const auto& [key, value] : object.items()) read_field(key, value, one);
        return one;
    }

private:
    Json parsed(std::string_view text) const {
        try {
            return Json::parse(text);
        } catch (const Json::exception& error) {
            const std::string_view message = error.what();
            malformed(at_line(line_), "each line must be one JSON object: {}",
                      message.substr(message.find(' ') + 1));
        }
    }

    void require(bool holds, std::string_view key, const Json& found, std::string_view expected) const {
        if (!holds)
            malformed(at_line(line_), "{}: found {}, expected {}", key,
                      found.is_primitive() ? found.dump() : fmt::format("an {}", found.type_name()),
                      expected);
    }

    std::string word(std::string_view key, const Json& value) const {
        require(value.is_string() || value.is_number(), key, value, "a string or a number");
        return value.is_string() ? value.get<std::string>() : value.dump();
    }

    // JSON cannot hold bytes that are not UTF-8 in any other way.
    std::string text_or_hex(std::string_view key, const Json& value) const {
        if (!value.is_object()) return word(key, value);
        require(value.size() == 1 && (value.contains("text") || value.contains("hex")), key, value,
                R"(one with either "text" or "hex")");
        std::string given = word(key, value.front());
        if (value.contains("text") || given.empty()) return given;
        const Result<std::vector<std::uint8_t>> bytes = guarded({}, [&] { return parse_hex(given, key); });
        if (!bytes) malformed(at_line(line_), "{}", bytes.error().message);
        return std::string(as_text(*bytes));
    }

    Blob file(const Json& value) const {
        if (value.is_object()) {
            const std::string content = text_or_hex("files", value);
            return Blob({content.begin(), content.end()});
        }
        require(value.is_string(), "files", value, R"(a path, or an object with "text" or "hex")");
        const Result<Blob> content = read_(value.get<std::string>());
        if (!content) fail(content.error().code, at_line(line_), "{}", describe(content.error()));
        return *content;
    }

    void read_field(const std::string& key, const Json& value, CallCase& one) const {
        CallText& call = one.call;
        const std::map<std::string_view, std::string*> words{
            {"name", &one.name}, {"procedure", &call.procedure}, {"stack", &call.stack}};
        const std::map<std::string_view, CallText::Pairs*> tables{
            {"words", &call.words}, {"bytes", &call.bytes},        {"returns", &call.results},
            {"cvars", &call.cvars}, {"userinfo", &call.userinfos}, {"files", nullptr}};
        if (words.contains(key)) {
            *words.at(key) = word(key, value);
        } else if (key == "arguments") {
            require(value.is_array(), key, value, "an array");
            for (const Json& argument : value) call.arguments.push_back(argument_text(argument));
        } else if (tables.contains(key)) {
            require(value.is_object(), key, value, "an object");
            for (const auto& [name, item] : value.items()) {
                if (key == "files") {
                    call.files.emplace_back(name, file(item));
                } else {
                    const bool is_text = key == "cvars" || key == "userinfo";
                    tables.at(key)->emplace_back(name, is_text ? text_or_hex(key, item) : word(key, item));
                }
            }
        } else {
            malformed(at_line(line_),
                      "found the key {}, expected name, procedure, arguments, stack, bytes, words, cvars, "
                      "userinfo, "
                      "files or returns",
                      quote(key));
        }
    }

    // In JSON a string is never taken for a number.
    std::string argument_text(const Json& argument) const {
        const std::string text = text_or_hex("arguments", argument);
        const bool has_prefix = argument.is_string() && text.size() >= 2 && text[1] == ':' &&
                                std::string_view("sfbxa").find(text[0]) != std::string_view::npos;
        return argument.is_number() || has_prefix ? text : "s:" + text;
    }

    std::uint64_t line_;
    const FileReader& read_;
};

}  // namespace

Result<std::vector<CallCase>> parse_cases(std::string_view text, const FileReader& read,
                                          std::string_view name) {
    return guarded(name, [&] {
        std::vector<CallCase> cases;
        for (const Line& line : split_lines(text)) {
            const auto first = std::ranges::find_if_not(line.text, is_white_space);
            if (first != line.text.end() && *first != '#')
                cases.push_back(CaseReader(line.number, read).read(line.text));
        }
        if (cases.empty()) malformed({}, "there is no case");
        return cases;
    });
}

}  // namespace urtext::quake3
