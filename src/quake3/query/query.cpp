#include "quake3/query/query.hpp"

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "urtext/core/text.hpp"

namespace urtext::quake3::query {
namespace {

// Hands out a line's fields in order, and names the one that is wrong.
class Fields {
public:
    Fields(std::span<const std::string_view> words, std::string_view names, std::uint64_t line)
        : words_(words), names_(names), line_(line) {
        const auto expected = static_cast<std::size_t>(std::ranges::count(names, ' ')) + 1;
        if (words.size() - 1 != expected) {
            malformed(at_line(line), "{}: found {} fields, expected {}: {}", words[0], words.size() - 1,
                      expected, names);
        }
    }

    float number() { return take(parse_float(words_[next_]), "a finite number"); }
    std::int32_t integer() { return take(parse_word(words_[next_]), "a 32-bit integer"); }
    bool flag() { return within(0, 1, "0 or 1") == 1; }
    Vec3 vector() { return {number(), number(), number()}; }
    Bounds box() { return {vector(), vector()}; }
    Placement placement() { return {vector(), vector()}; }

    std::int64_t within(std::int64_t least, std::int64_t most, std::string_view expected) {
        const auto value = parse_integer(words_[next_]);
        return take(value && *value >= least && *value <= most ? value : std::nullopt, expected);
    }

    std::int32_t index() { return static_cast<std::int32_t>(within(INT32_MIN, INT32_MAX, "an integer")); }

private:
    template <class T>
    T take(std::optional<T> value, std::string_view expected) {
        if (!value) {
            malformed(at_line(line_), "{} {}: found {}, expected {}", words_[0],
                      split_words(names_)[next_ - 1], quote(words_[next_]), expected);
        }
        ++next_;
        return *value;
    }

    std::span<const std::string_view> words_;
    std::string_view names_;
    std::uint64_t line_;
    std::size_t next_ = 1;
};

Move read_move(Fields& fields) {
    Move read{{fields.vector(), fields.vector(), fields.box()}, fields.index()};
    read.move.mask = fields.integer();
    read.move.capsule = fields.flag();
    return read;
}

struct Form {
    std::string_view keyword;
    std::string_view fields;
    Query (*read)(Fields&);
};

constexpr std::array<Form, 10> forms{{
    {"trace", "sx sy sz ex ey ez minx miny minz maxx maxy maxz model mask capsule",
     [](Fields& f) -> Query { return read_move(f); }},
    {"xtrace", "sx sy sz ex ey ez minx miny minz maxx maxy maxz model mask capsule ox oy oz pitch yaw roll",
     [](Fields& f) -> Query {
         Move read = read_move(f);
         read.placement = f.placement();
         return read;
     }},
    {"boxtrace",
     "bminx bminy bminz bmaxx bmaxy bmaxz ox oy oz sx sy sz ex ey ez minx miny minz maxx maxy maxz mask "
     "capsule",
     [](Fields& f) -> Query {
         const EntityBox target{f.box(), f.vector()};
         return BoxMove{{f.vector(), f.vector(), f.box(), f.integer(), f.flag()}, target};
     }},
    {"contents", "x y z model", [](Fields& f) -> Query { return Contents{f.vector(), f.index()}; }},
    {"xcontents", "x y z model ox oy oz pitch yaw roll",
     [](Fields& f) -> Query { return Contents{f.vector(), f.index(), f.placement()}; }},
    {"leaf", "x y z", [](Fields& f) -> Query { return LeafAt{f.vector()}; }},
    {"boxleafs", "minx miny minz maxx maxy maxz capacity",
     [](Fields& f) -> Query {
         return BoxLeafs{f.box(), static_cast<std::size_t>(f.within(0, 65536, "a count up to 65536"))};
     }},
    {"visible", "ax ay az bx by bz", [](Fields& f) -> Query { return Visible{f.vector(), f.vector()}; }},
    {"portal", "area1 area2 open", [](Fields& f) -> Query { return Portal{f.index(), f.index(), f.flag()}; }},
    {"connected", "area1 area2", [](Fields& f) -> Query { return Connected{f.index(), f.index()}; }},
}};

}  // namespace

std::optional<Query> parse(const Line& line) {
    const std::vector<std::string_view> words = split_words(line.text.substr(0, line.text.find('#')));
    if (words.empty()) return std::nullopt;
    for (const Form& form : forms) {
        if (!equal_without_case(form.keyword, words[0])) continue;
        Fields fields(words, form.fields, line.number);
        return form.read(fields);
    }
    std::string keywords;
    for (const Form& form : forms)
        keywords += fmt::format("{}{}", keywords.empty() ? "" : ", ", form.keyword);
    malformed(at_line(line.number), "found {}, expected one of: {}", quote(words[0]), keywords);
}

}  // namespace urtext::quake3::query
