#include <memory>
#include <system_error>

#include "cli/options.hpp"
#include "platform/platform.hpp"
#include "urtext/formats/collision.hpp"
#include "urtext/idtech4/query_text.hpp"
#include "urtext/quake3/query_text.hpp"

namespace urtext::cli {
namespace {

constexpr const char* input_name = "standard input";

struct QueryOptions : Common {
    std::string map;
    bool plain = false;
};

// Gives whole lines as soon as they arrive, so that another program can ask and wait for the answer.
class LineFeed {
public:
    /// Empty at the end of the input.
    std::string next() {
        while (!ended_) {
            const std::size_t end = buffer_.find_last_of("\r\n");
            if (end != std::string::npos) {
                after_return_ = buffer_[end] == '\r' && end + 1 == buffer_.size();
                std::string lines = buffer_.substr(0, end + 1);
                buffer_.erase(0, end + 1);
                return lines;
            }
            if (buffer_.size() > read_size) break;  // Too long for a line, which the session will say.
            read_more();
        }
        return std::exchange(buffer_, {});
    }

private:
    static constexpr std::size_t read_size = std::size_t{1} << 20;

    void read_more() {
        const std::size_t count = input_.read(block_, error_);
        if (error_) throw Abort{Error{ErrorCode::io, Place{input_name}, "cannot read: " + error_.message()}};
        ended_ = count == 0;
        std::string_view arrived = as_text(Bytes(block_).first(count));
        if (std::exchange(after_return_, false) && arrived.starts_with('\n')) arrived.remove_prefix(1);
        buffer_ += arrived;
    }

    std::error_code error_;
    platform::File input_{platform::standard_input_path, platform::File::Mode::read, error_};
    std::vector<std::uint8_t> block_ = std::vector<std::uint8_t>(read_size);
    std::string buffer_;
    bool after_return_ = false;  // A CRLF may arrive in two pieces.
    bool ended_ = false;
};

quake3::QuerySession session_in(const quake3::CollisionMap& map, const QueryOptions& options) {
    return quake3::QuerySession(map, {options.jobs, options.json});
}

idtech4::QuerySession session_in(const idtech4::CollisionMap& map, const QueryOptions& options) {
    return idtech4::QuerySession(map, {options.jobs, options.json, {options.plain}});
}

void answer_input(auto session, Output& output) {
    LineFeed feed;
    for (std::string lines = feed.next(); !lines.empty(); lines = feed.next()) {
        std::string answers;
        Result<void> answered = session.answer(lines, answers);
        output.write(answers);
        output.flush();
        if (answered) continue;
        output.discard();
        answered.error().place.file = input_name;
        throw Abort{answered.error()};
    }
    output.finish();
}

Status run_query(const QueryOptions& options) {
    const Game game = options.mount();
    const TargetCollision collision =
        require(collision_of(require(open_argument(game, options.map)), {options.plain, options.jobs}));
    print_warnings(collision.warnings);
    Output output(options.output, Output::Kind::lines);
    std::visit([&](const auto& map) { answer_input(session_in(map, options), output); }, collision.map);
    return Status::success;
}

}  // namespace

Verb query_verb() {
    const auto options = std::make_shared<QueryOptions>();
    return {
        "query", "Answer collision queries from standard input, one per line",
        R"(echo 'trace 0 800 64  0 800 -512  -15 -15 -24  15 15 32  0 1 0' | urtext query --game baseoa oa_dm1

Queries in a Quake 3 map, and their answers:
  trace START END MINS MAXS model mask capsule    allsolid startsolid fraction END NORMAL dist surfaceFlags contents
  xtrace (the same) ORIGIN ANGLES                 the same, against a moved and turned model
  boxtrace BMINS BMAXS ORIGIN START END MINS MAXS mask capsule      the same, against an entity's box
  contents POINT model                            contents
  xcontents POINT model ORIGIN ANGLES             contents
  leaf POINT                                      leaf cluster area
  boxleafs MINS MAXS capacity                     count last_leaf leaf...
  visible POINT POINT                             cluster cluster visible
  portal area area open                           ok
  connected area area                             0 or 1
Each name in capitals is three numbers. Model 0 is the world.

In Doom 3 and Quake 4:
  shape id kind number...                         counts and CRCs. Kinds: box, octahedron, dodecahedron (MINS MAXS),
                                                  cylinder, cone (MINS MAXS sides), bone (length width),
                                                  polygon (count CORNER...)
  trace START END body                            fraction END, and a hit if the fraction is below 1
  rotate START PIVOT DIRECTION degrees body       fraction END axis, and a hit likewise
  contents POINT body                             contents
  contacts START DIRECTION depth max body         count, and that many hits
A body is: shape axis mask model ORIGIN axis. Shape 0 is a point, and the model s3 is shape 3. An axis is I or nine
numbers. A hit is: type contents NORMAL dist POINT model_feature shape_feature material.)",
        options->with({{"MAP", "", "A level, a .cm or a static model: a file, or with --game its name",
                        &options->map, true},
                       {"--plain", "", "Use the plain code, not the tuned; the answers are the same",
                        &options->plain}}),
        [options] { return run_query(*options); }};
}

}  // namespace urtext::cli
