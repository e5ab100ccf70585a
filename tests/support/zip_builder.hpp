#pragma once

#include <string>
#include <vector>

namespace urtext::testing {

struct ZipMember {
    std::string name;
    std::string content;
    bool deflated = true;
};

struct ZipOptions {
    bool zip64 = false;
    std::string comment = {};
};

std::string build_zip(const std::vector<ZipMember>& members, const ZipOptions& options = {});

}  // namespace urtext::testing
