#include "cli/factorio_options.hpp"

namespace urtext::cli {
namespace {

struct DecodeOptions : Printing {
    std::string file;
};

Status run_decode(const DecodeOptions& options) {
    const factorio::Exchange exchange = read_exchange(options.file);
    Output output(options.output);
    output.write(options.json ? to_json(exchange.fields) + '\n' : to_indented_json(exchange.fields));
    output.finish();
    return Status::success;
}

}  // namespace

Verb factorio_decode_verb() {
    const auto options = std::make_shared<DecodeOptions>();
    return {"factorio decode", "Print a map exchange string as JSON", "urtext factorio decode my-map.txt",
            options->with({{"FILE", "", "A file with the string, - for standard input, or the string itself",
                            &options->file, true}}),
            [options] { return run_decode(*options); }};
}

}  // namespace urtext::cli
