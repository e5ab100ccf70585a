#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>

namespace urtext::factorio {

struct Gradient {
    float x, y;
};

/// The tables that basis noise shuffles from one 32-bit seed word. Lattice point (i, j) has the gradient
/// `gradients[columns[i & 255] ^ rows[j & 255] ^ salts[seed1 & 255]]`.
struct NoiseTables {
    explicit NoiseTables(std::uint32_t word);

    static std::uint32_t word_of(std::uint32_t seed0, std::uint32_t seed1) {
        return seed0 + 7 * (seed1 >> 8);
    }

    std::array<Gradient, 256> gradients;
    std::array<std::uint8_t, 256> salts;
    /// Each ends with its first entry again, so that a cell's two sides lie together.
    std::array<std::uint8_t, 257> columns, rows;
};

/// Tables by seed word, which most of a planet's noise layers share with another.
class TableCache {
public:
    const std::shared_ptr<const NoiseTables>& of(std::uint32_t word);
    std::size_t size() const { return tables_.size(); }

private:
    std::unordered_map<std::uint32_t, std::shared_ptr<const NoiseTables>> tables_;
};

}  // namespace urtext::factorio
