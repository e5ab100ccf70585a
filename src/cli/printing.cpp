#include "cli/printing.hpp"

#include <algorithm>

namespace urtext::cli {

std::vector<Argument> Printing::with(std::vector<Argument> own) {
    const bool has_output = std::ranges::count(own, "-o,--output", &Argument::names) > 0;
    if (!has_output)
        own.push_back({"-o,--output", "FILE", "Write the results here, not to standard output", &output,
                       false, Use::output});
    own.push_back({"--json", "", "Print one JSON object per line", &json});
    return own;
}

void Printing::print(const std::vector<Record>& records) const {
    Output target(output);
    for (const Record& record : records) print(record, &record == records.data(), target);
    target.finish();
}

void Printing::print(const Record& record, bool is_first, Output& target) const {
    target.write(json ? to_json(record) + '\n' : (is_first ? "" : "\n") + to_text(record));
}

}  // namespace urtext::cli
