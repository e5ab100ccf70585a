#include "formats/format.hpp"
#include "urtext/quake3/urt/position_file.hpp"

namespace urtext::formats {
namespace {

struct UrtPosition : Document {
    using Document::Document;

    Record summary() override { return to_record(position); }

    bool check(Extent /*extent*/) override {
        if (!position.values)
            warnings.push_back({Place{target.name}, position.refusal, Code::refused_position});
        return false;
    }

    const quake3::urt::PositionFile position =
        unwrap(quake3::urt::parse_position_file(target.content.bytes(), target.name));
};

}  // namespace

extern const Format urt_position{"urt-position",  ".pos",  "quake3",
                                 Category::other, nullptr, open_as<UrtPosition>};

}  // namespace urtext::formats
