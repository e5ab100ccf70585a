#include "factorio/data/dump_value.hpp"

#include <cmath>
#include <map>
#include <sstream>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {
namespace {

using Json = nlohmann::json;

// Lua has infinities and the game writes them bare, which JSON does not allow. This also limits the nesting.
std::string with_finite_numbers(std::string_view json) {
    std::string valid;
    valid.reserve(json.size());
    bool in_string = false;
    std::int64_t depth = 0;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const char c = json[i];
        if (!in_string && json.substr(i).starts_with("inf")) {
            valid += "1e308";
            i += 2;
            continue;
        }
        valid += c;
        if (in_string && c == '\\' && i + 1 < json.size()) valid += json[++i];
        if (c == '"') in_string = !in_string;
        if (!in_string && (c == ']' || c == '}')) --depth;
        if (!in_string && (c == '[' || c == '{') && std::cmp_greater(++depth, limits::expression_depth))
            fail(ErrorCode::limit, {}, "tables are nested more than {} deep", limits::expression_depth);
    }
    return valid;
}

// The destructor of a table that is not empty allocates, and so ends the process if memory has run out.
void empty_tables(Json& value) {
    if (!value.is_structured()) return;
    for (Json& item : value) empty_tables(item);
    value.clear();
}

}  // namespace

void DumpFile::Free::operator()(Json* tree) const {
    empty_tables(*tree);
    delete tree;
}

// Unlike Json::parse, a stream fills a tree that is ours to free if parsing throws.
DumpFile::DumpFile(std::string_view json, std::uint64_t most_bytes) : json_(new Json) {
    if (json.size() > most_bytes)
        fail(ErrorCode::limit, {}, "found {} bytes, expected at most {}", json.size(), most_bytes);
    refuse_utf16(json);
    std::istringstream stream(with_finite_numbers(json));
    const auto place = [&] { return at_byte(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)); };
    try {
        stream >> *json_ >> std::ws;
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        malformed(place(), "this is not JSON: {}", message.substr(message.find(']') + 2, 200));
    }
    if (!stream.eof()) malformed(place(), "this is not JSON: found more text, expected the end of the file");
}

void DumpValue::refuse(std::string_view expected) const {
    std::string found = "nothing";
    if (value_)
        found = value_->is_structured() ? "a table" : quote(value_->is_string() ? text() : value_->dump());
    malformed({}, "{}: found {}, expected {}", path_.empty() ? "the file" : path_, found, expected);
}

DumpValue DumpValue::operator[](const std::string& key) const {
    const Json* member = nullptr;
    if (value_) {
        if (!value_->is_object() && !(value_->is_array() && value_->empty())) refuse("a table with names");
        if (const auto found = value_->find(key); found != value_->end() && !found->is_null())
            member = &*found;
    }
    return {member, path_.empty() ? key : path_ + '.' + key};
}

std::vector<std::pair<std::string, DumpValue>> DumpValue::members() const {
    std::vector<std::pair<std::string, DumpValue>> all;
    if (!value_) return all;
    if (!value_->is_structured()) refuse("a table with names");
    for (const auto& member : value_->items()) all.emplace_back(member.key(), (*this)[member.key()]);
    return all;
}

std::vector<DumpValue> DumpValue::items() const {
    std::vector<DumpValue> all;
    if (!value_) return all;
    if (!value_->is_array() && !(value_->is_object() && value_->empty())) refuse("a list");
    for (const Json& item : *value_) all.emplace_back(&item, fmt::format("{}[{}]", path_, all.size()));
    return all;
}

DumpValue DumpValue::part(std::size_t position, const std::string& name) const {
    if (value_ == nullptr || !value_->is_array()) return (*this)[name];
    return {position < value_->size() ? &(*value_)[position] : nullptr,
            fmt::format("{}[{}]", path_, position)};
}

bool DumpValue::is_text() const {
    return value_ != nullptr && value_->is_string();
}

std::string DumpValue::text() const {
    if (value_ != nullptr && !is_text()) refuse("a string");
    return value_ ? value_->get<std::string>() : "";
}

double DumpValue::number(double absent) const {
    if (value_ != nullptr && !value_->is_number()) refuse("a number");
    return value_ ? value_->get<double>() : absent;
}

float DumpValue::single(float absent) const {
    const double found = number(static_cast<double>(absent));
    if (std::abs(found) > static_cast<double>(std::numeric_limits<float>::max()))
        refuse("a number that fits 32 bits");
    return static_cast<float>(found);
}

std::int64_t DumpValue::integer(std::int64_t least, std::int64_t most, std::int64_t absent) const {
    const double found = number(static_cast<double>(absent));
    if (found != std::trunc(found) || found < static_cast<double>(least) || found > static_cast<double>(most))
        refuse(fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::int64_t>(found);
}

float DumpValue::slider() const {
    if (!is_text()) return single(1);
    static const std::map<std::string, float> squares{
        {"none", 0},   {"very-low", 0.25f}, {"very-small", 0.25f}, {"very-poor", 0.25f},
        {"low", 0.5f}, {"small", 0.5f},     {"poor", 0.5f},        {"normal", 1},
        {"medium", 1}, {"regular", 1},      {"high", 2},           {"big", 2},
        {"good", 2},   {"very-high", 4},    {"very-big", 4},       {"very-good", 4}};
    const auto found = squares.find(text());
    if (found == squares.end()) refuse("a number, or a size such as \"normal\"");
    return std::sqrt(found->second);
}

bool DumpValue::flag(bool absent) const {
    if (value_ != nullptr && !value_->is_boolean()) refuse("true or false");
    return value_ ? value_->get<bool>() : absent;
}

std::string DumpValue::expression() const {
    if (value_ == nullptr || value_->is_structured() || value_->is_null()) refuse("an expression");
    if (value_->is_number()) return fmt::to_string(number());
    return is_text() ? text() : value_->dump();
}

}  // namespace urtext::factorio
