// With URTEXT_FUZZ_TARGET set, libFuzzer runs that target. Without, this writes every target's seeds to a
// folder of its name, under the one that the first argument gives.
#include <algorithm>
#include <cstdlib>

#include "fuzz/target.hpp"
#include "support/results.hpp"
#include "urtext/files/disk.hpp"

namespace {

std::function<bool(const urtext::Blob&)> chosen_target;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    using namespace urtext;
    const char* const name = std::getenv("URTEXT_FUZZ_TARGET");
    for (const testing::FuzzTarget& target : testing::fuzz_targets()) {
        if (name != nullptr && target.name == name) chosen_target = target.run;
        for (std::size_t i = 0; name == nullptr && *count > 1 && i < target.seeds.size(); ++i)
            testing::value_of(write_file(std::filesystem::path((*words)[1]) / target.name / std::to_string(i),
                                         as_bytes(target.seeds[i])));
    }
    if (!chosen_target) std::exit(name == nullptr ? 0 : 2);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen_target(urtext::Blob({data, size}, nullptr));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
