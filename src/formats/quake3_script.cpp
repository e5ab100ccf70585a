#include "formats/format.hpp"
#include "quake3/material/script.hpp"

namespace urtext::formats {
namespace {

Summary summarise_script(const Target& target) {
    return {{{"materials", quake3::split_script(target.content).names.size()}}};
}

}  // namespace

const Format quake3_script{"quake3-materials", ".shader", nullptr, summarise_script};

}  // namespace urtext::formats
