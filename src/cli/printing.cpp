#include "cli/printing.hpp"

#include <algorithm>

namespace urtext::cli {

std::vector<Argument> Printing::with(std::vector<Argument> own) {
    const bool has_output = std::ranges::count(own, "-o,--output", &Argument::names) > 0;
    if (!has_output)
        own.push_back({"-o,--output", "FILE", "Write the results here, not to standard output", &output});
    own.push_back({"--json", "", "Print one JSON object per line", &json});
    return own;
}

void Printing::print(const std::vector<Record>& records,
                     const std::vector<std::filesystem::path>& inputs) const {
    Output target(output, inputs);
    for (const Record& record : records) {
        if (!json && &record != records.data()) target.write("\n");
        target.write(json ? to_json(record) + '\n' : to_text(record));
    }
    target.finish();
}

}  // namespace urtext::cli
