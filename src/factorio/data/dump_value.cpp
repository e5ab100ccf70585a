#include "factorio/data/dump_value.hpp"

#include <nlohmann/json.hpp>

#include "core/failure.hpp"
#include "core/typed_text.hpp"

namespace urtext::factorio {
namespace {

using Json = nlohmann::json;

bool is_read_member(const std::string& name) {
    static constexpr std::array<std::string_view, 16> names{"autoplace",
                                                            "cliff_removal_probability",
                                                            "collision_box",
                                                            "collision_mask",
                                                            "default_collision_masks",
                                                            "expression",
                                                            "grid_offset",
                                                            "grid_size",
                                                            "local_expressions",
                                                            "local_functions",
                                                            "map_color",
                                                            "map_gen_settings",
                                                            "map_seed_offset",
                                                            "order",
                                                            "orientations",
                                                            "parameters"};
    return name == "place_as_crater" || std::ranges::find(names, name) != names.end();
}

// Builds the tree, but for the prototypes' unread members. The library's own filter takes quadratic time.
class FilteringBuilder {
public:
    explicit FilteringBuilder(Json& root) : root_(root) {}

    bool null() { return put(nullptr); }
    bool boolean(bool value) { return put(value); }
    bool number_integer(std::int64_t value) { return put(value); }
    bool number_unsigned(std::uint64_t value) { return put(value); }
    bool number_float(double value, const std::string& /*text*/) { return put(value); }
    bool string(std::string& value) { return put(std::move(value)); }
    bool binary(Json::binary_t& /*value*/) { return null(); }
    bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        constexpr std::size_t prototype_depth = 3;
        if (open_.size() == prototype_depth && skipped_depth_ == 0) is_skipping_ = !is_read_member(name);
        key_ = std::move(name);
        return true;
    }

    [[noreturn]] static bool parse_error(std::size_t position, const std::string& /*token*/,
                                         const Json::exception& error) {
        const std::string_view message = error.what();
        malformed(at_byte(position), "this is not JSON: {}", message.substr(message.find(']') + 2, 200));
    }

private:
    Json& next_slot() {
        if (open_.empty()) return root_;
        return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
    }

    bool put(auto&& value) {
        if (!is_skipping_) next_slot() = std::forward<decltype(value)>(value);
        is_skipping_ = skipped_depth_ > 0;
        return true;
    }

    bool open(Json::value_t kind) {
        if (is_skipping_) {
            ++skipped_depth_;
        } else if (open_.size() < limits::expression_depth) {
            open_.push_back(&(next_slot() = Json(kind)));
        } else {
            fail(ErrorCode::limit, {}, "tables are nested more than {} deep", limits::expression_depth);
        }
        return true;
    }

    bool close() {
        if (is_skipping_) {
            is_skipping_ = --skipped_depth_ > 0;
        } else {
            open_.pop_back();
        }
        return true;
    }

    Json& root_;
    std::vector<Json*> open_;
    std::string key_;
    bool is_skipping_ = false;
    std::size_t skipped_depth_ = 0;
};

// Lua has infinities and the game writes them bare, which JSON does not allow.
std::string with_finite_numbers(std::string_view json) {
    std::string mended;
    mended.reserve(json.size());
    bool in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const std::string_view rest = json.substr(i);
        if (!in_string && rest.starts_with("inf")) {
            mended += "1e308";
            i += 2;
            continue;
        }
        mended += json[i];
        if (in_string && json[i] == '\\' && rest.size() > 1) {
            mended += json[++i];
        } else if (json[i] == '"') {
            in_string = !in_string;
        }
    }
    return mended;
}

}  // namespace

DumpFile::DumpFile(std::string_view json) : json_(std::make_unique<Json>()) {
    FilteringBuilder builder(*json_);
    Json::sax_parse(with_finite_numbers(json), &builder);
}

DumpFile::~DumpFile() = default;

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

std::string DumpValue::text(const std::string& absent) const {
    if (value_ != nullptr && !is_text()) refuse("a string");
    return value_ ? value_->get<std::string>() : absent;
}

double DumpValue::number(double absent) const {
    if (value_ != nullptr && !value_->is_number()) refuse("a number");
    return value_ ? value_->get<double>() : absent;
}

bool DumpValue::flag(bool absent) const {
    if (value_ != nullptr && !value_->is_boolean()) refuse("true or false");
    return value_ ? value_->get<bool>() : absent;
}

std::string DumpValue::expression() const {
    if (value_ == nullptr || value_->is_structured() || value_->is_null()) refuse("an expression");
    return is_text() ? text() : value_->dump();
}

}  // namespace urtext::factorio
