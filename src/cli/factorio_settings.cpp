// urtext factorio decode, encode and settings.
#include "cli/surface_flags.hpp"

namespace urtext::cli {
namespace {

struct ConversionOptions : Printing {
    std::string file;
};

Status print_whole(const Printing& options, const std::string& text) {
    Output output(options.output);
    output.write(text);
    output.finish();
    return Status::success;
}

Status print_as_json(const Printing& options, const Record& record) {
    return print_whole(options, options.json ? to_json(record) + '\n' : to_indented_json(record));
}

Status run_encode(const ConversionOptions& options) {
    const factorio::EncodedExchange encoded =
        require(factorio::encode_exchange(read_input(options.file).text(), input_name_of(options.file)));
    print_warnings(encoded.warnings);
    return print_whole(options,
                       (options.json ? to_json({Field{"exchange", encoded.text}}) : encoded.text) + '\n');
}

Status run_settings(const SurfaceFlags& options) {
    const factorio::Choices choices = options.choices();
    const factorio::Definitions definitions = options.definitions();
    if (options.shows_settings) options.settings(definitions, choices);
    return print_as_json(options, require_usage(map_gen_settings_for(definitions, choices)));
}

}  // namespace

Verb factorio_decode_verb() {
    const auto options = std::make_shared<ConversionOptions>();
    return {"factorio decode", "Print a map exchange string as JSON", "urtext factorio decode my-map.txt",
            options->with({{"FILE", "", "A file with the string, - for standard input, or the string itself",
                            &options->file, true}}),
            [options] { return print_as_json(*options, read_exchange(options->file).fields); }};
}

Verb factorio_encode_verb() {
    const auto options = std::make_shared<ConversionOptions>();
    return {
        "factorio encode", "Print the map exchange string for the JSON that decode printed",
        "urtext factorio decode my-map.txt | jq '.map_gen_settings.seed = 1016' | urtext factorio encode -",
        options->with({{"FILE", "", "A file with the JSON, or - for standard input", &options->file, true}}),
        [options] { return run_encode(*options); }};
}

Verb factorio_settings_verb() {
    const auto options = std::make_shared<SurfaceFlags>();
    return {"factorio settings", "Print the map-gen-settings.json from which the game makes a map",
            "urtext factorio settings --preset rail-world --seed 1016 -o map-gen-settings.json",
            options->with_settings(
                {{"--seed", "N", "The map's seed; without one, the game picks it", &options->seed}}),
            [options] { return run_settings(*options); }};
}

}  // namespace urtext::cli
