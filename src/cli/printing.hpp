#pragma once

#include "cli/output.hpp"
#include "urtext/report/record.hpp"

namespace urtext::cli {

/// The options of a verb that prints records.
struct Printing {
    std::string output;
    bool json = false;

    /// `own`, followed by these options. A verb that gives -o another meaning lists that itself.
    std::vector<Argument> with(std::vector<Argument> own);

    /// A line for each record with --json, and otherwise a paragraph.
    void print(const std::vector<Record>& records) const;
    void print(const Record& record, bool is_first, Output& target) const;
};

}  // namespace urtext::cli
