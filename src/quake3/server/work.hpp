// What the server's work for a module counts against its budget, in instructions of about a nanosecond.
#pragma once

#include <cstdint>
#include <utility>

namespace urtext::quake3 {

namespace cost {
/// For each byte. Far above its time, since output could fill a terminal or a disk.
constexpr std::int64_t output = 100;
constexpr std::int64_t file = 200'000;
constexpr std::int64_t listing = 20 * file;
constexpr std::int64_t file_listed = 1000;
constexpr std::int64_t cvar_listed = 50;
constexpr std::int64_t cvar_byte = 5;
constexpr std::int64_t script_step = 200;
constexpr std::int64_t entity_seen = 4;
constexpr std::int64_t box_query = 100;
constexpr std::int64_t model_query = 1000;
/// For each node, brush side or the like that a query may reach.
constexpr std::int64_t map_part = 10;
}  // namespace cost

/// Tallies the work that a system call's arguments do not show, as it grows with the cvars, entities or map.
class Work {
public:
    void add(std::int64_t instructions) { instructions_ += instructions; }
    std::int64_t take() { return std::exchange(instructions_, 0); }

private:
    std::int64_t instructions_ = 0;
};

}  // namespace urtext::quake3
