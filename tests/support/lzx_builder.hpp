#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace urtext::testing {

enum class LzxBlock { verbatim = 1, aligned = 2, stored = 3 };

struct LzxPlan {
    /// Kinds and output sizes, repeated until the content ends.
    std::vector<std::pair<LzxBlock, std::size_t>> blocks = {{LzxBlock::verbatim, 50'000}};
    std::int32_t call_range = 0;  ///< If not 0, x86 calls are translated.
    unsigned seed = 1;  ///< Of the codes, which are complete but otherwise random, up to 16 bits long.
};

/// The chunks of an XNB file, each with its sizes in front.
std::string compress_lzx(std::string content, const LzxPlan& plan = {});

/// Text, runs, x86 calls and noise, so that matches of all kinds occur.
std::string lzx_sample(std::size_t size, unsigned seed);

/// Each kind of block alone and mixed, in sizes that are odd and that end with a chunk.
std::vector<LzxPlan> lzx_plans();

}  // namespace urtext::testing
