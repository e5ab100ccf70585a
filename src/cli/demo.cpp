// The verbs for Quake 3's demos: demo states and demo cut.
#include "urtext/formats/demo.hpp"

#include <bit>
#include <cmath>
#include <memory>

#include "cli/options.hpp"
#include "core/c_numbers.hpp"
#include "files/descriptor.hpp"

namespace urtext::cli {
namespace {

struct DemoOptions : Common {
    std::string target, protocol;

    std::vector<Argument> with(std::vector<Argument> own) {
        own.insert(own.begin(),
                   {"DEMO", "", "A file or - for standard input; with --game also a name", &target, true});
        own.push_back(
            {"--protocol", "N", "The protocol, such as 68, of a demo whose name does not tell", &protocol});
        return Common::with(std::move(own));
    }

    quake3::DemoReader open() const {
        const auto number = protocol.empty()
                                ? std::nullopt
                                : std::optional(parse_list("--protocol", protocol, parse_word, 1)[0]);
        if (target != "-") {
            const Target file = require(open_argument(mount(), target));
            print_warnings(file.warnings);
            return require_usage(open_demo(file, number));
        }
        if (!number)
            throw UsageError(
                "--protocol is required for standard input: only its name tells a demo's protocol");
        const std::filesystem::path path = platform::to_path(platform::standard_input_path);
        std::error_code refusal;
        const auto file = std::make_shared<const platform::File>(path, platform::File::Mode::read, refusal);
        check_system(refusal, path, "open");
        const auto read = [file, path](std::span<std::uint8_t> buffer) -> Result<std::size_t> {
            std::error_code error;
            const std::size_t count = file->read(buffer, error);
            check_system(error, path, "read");
            return count;
        };
        return require_usage(quake3::DemoReader::open(read, *number, input_name_of(target)));
    }
};

/// As TSV, or as a line of JSON.
class RowPrinter {
public:
    RowPrinter(std::vector<quake3::DemoColumn> columns, bool is_json)
        : columns_(std::move(columns)), is_json_(is_json) {}

    std::string header() const {
        std::string text;
        for (const quake3::DemoColumn& column : columns_)
            text += column.name + (&column == &columns_.back() ? '\n' : '\t');
        return is_json_ ? "" : text;
    }

    std::string_view line_of(std::span<const std::uint32_t> row) {
        line_.clear();
        for (std::size_t i = 0; i < row.size(); ++i) {
            // The names are our own, and need no escapes.
            if (is_json_) line_.append(i == 0 ? "{\"" : ",\"").append(columns_[i].name).append("\":");
            if (!is_json_ && i > 0) line_ += '\t';
            add(columns_[i].type, row[i]);
        }
        return line_.append(is_json_ ? "}\n" : "\n");
    }

private:
    void add(Scalar type, std::uint32_t word) {
        const auto real = std::bit_cast<float>(word);
        if (type == Scalar::u32) {
            fmt::format_to(std::back_inserter(line_), "{1}{0:08x}{1}", word, is_json_ ? "\"" : "");
        } else if (type == Scalar::i32 || word == 0) {
            const fmt::format_int digits(static_cast<std::int32_t>(word));
            line_.append(digits.data(), digits.size());
        } else if (is_json_ && !std::isfinite(real)) {
            line_ += to_json(real, StrayBytes::latin1);
        } else {
            fmt::format_to(std::back_inserter(line_), "{}", real);
        }
    }

    std::vector<quake3::DemoColumn> columns_;
    bool is_json_;
    std::string line_;
};

struct StatesOptions : DemoOptions {
    bool entities = false;
};

Status run_states(const StatesOptions& options) {
    const quake3::DemoRows rows = options.entities ? quake3::DemoRows::entities : quake3::DemoRows::snapshots;
    quake3::DemoReader reader = options.open();
    RowPrinter printer(require(demo_columns(reader.protocol(), rows)), options.json);
    Output output(options.output);
    output.write(printer.header());
    require(read_demo_rows(reader, rows, [&](std::span<const std::uint32_t> row) -> Result<void> {
        output.write(printer.line_of(row));
        return {};
    }));
    output.finish();
    print_warnings(reader.warnings());
    return Status::success;
}

struct CutOptions : DemoOptions {
    std::string from, to;
};

std::int32_t milliseconds_of(std::string_view option, std::string_view text) {
    const std::size_t colon = text.find(':');
    const bool has_minutes = colon != std::string_view::npos;
    const std::optional<double> minutes = has_minutes ? parse_double(text.substr(0, colon)) : 0;
    const std::optional<double> seconds = parse_double(text.substr(has_minutes ? colon + 1 : 0));
    if (!minutes || !seconds || !(*minutes >= 0 && *seconds >= 0))
        throw UsageError(fmt::format("{}: found \"{}\", expected seconds, or minutes and seconds as in 1:30",
                                     option, text));
    return static_cast<std::int32_t>(
        std::min<double>(std::round((60 * *minutes + *seconds) * 1000), INT32_MAX));
}

void check_extension(const std::string& output, std::int32_t protocol) {
    const auto family_of = [](std::int32_t number) {
        return quake3::is_common_protocol(number) ? 68 : number;
    };
    const std::optional<std::int32_t> named = quake3::demo_protocol_of(output);
    const bool is_stream = output == "-" || platform::descriptor_named(platform::to_path(output));
    if (!is_stream && (!named || family_of(*named) != family_of(protocol)))
        throw UsageError(
            fmt::format("-o {}: the game tells a demo's protocol by its extension, so it must end in .dm{}{}",
                        output, protocol == 3 ? "" : "_", protocol));
}

Status run_cut(const CutOptions& options) {
    if (options.json) throw UsageError("--json does not apply: the result is a demo");
    quake3::DemoPart part;
    if (!options.from.empty()) part.from = milliseconds_of("--from", options.from);
    if (!options.to.empty()) part.to = milliseconds_of("--to", options.to);
    if (part.to < part.from) throw UsageError("--to is before --from");
    quake3::DemoReader reader = options.open();
    check_extension(options.output, reader.protocol());
    Output output(options.output);
    const Result<std::uint64_t> cut = cut_demo(reader, part, [&](Bytes bytes) -> Result<void> {
        output.write(as_text(bytes));
        return {};
    });
    print_warnings(reader.warnings());
    options.from.empty() && options.to.empty() ? require(cut) : require_usage(cut);
    output.finish();
    return Status::success;
}

}  // namespace

Verb demo_states_verb() {
    const auto options = std::make_shared<StatesOptions>();
    return {
        "demo states", "Print every snapshot of a Quake 3 demo as a row",
        "urtext demo states duel.dm_68 -o duel.tsv",
        options->with({{"--entities", "", "A row for each entity of each snapshot, in place of the player's",
                        &options->entities}}),
        [options] { return run_states(*options); }};
}

Verb demo_cut_verb() {
    const auto options = std::make_shared<CutOptions>();
    return {"demo cut", "Write a part of a Quake 3 demo as a demo of its own",
            "urtext demo cut duel.dm_68 --from 1:30 --to 1:45 -o frag.dm_68",
            options->with({{"-o,--output", "FILE", "The new demo", &options->output, true, Use::output},
                           {"--from", "TIME",
                            "Seconds since the demo's start, or minutes and seconds as in 1:30 (default: 0)",
                            &options->from},
                           {"--to", "TIME", "The same for the end (default: the demo's)", &options->to}}),
            [options] { return run_cut(*options); }};
}

}  // namespace urtext::cli
