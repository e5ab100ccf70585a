// From JSON to the bytes of an exchange string. Faults are Failures.
#pragma once

#include <set>

#include "core/writer.hpp"
#include "factorio/data/dump_value.hpp"
#include "factorio/data/exchange_reader.hpp"

namespace urtext::factorio {

/// A table of known keys, which remembers those that were asked for.
class KnownKeys {
public:
    explicit KnownKeys(DumpValue table) : table_(std::move(table)) {}

    DumpValue operator[](std::string_view key) { return table_[*asked_.emplace(key).first]; }
    /// The game takes any other key for a comment. It is warned of unless it starts with an underscore.
    void warn_of_others(std::string_view file, Warnings& warnings) const;

private:
    DumpValue table_;
    std::set<std::string> asked_;
};

class ExchangeWriter : public Writer {
public:
    ExchangeWriter(const GameVersion& target, std::string_view file) : version(target), file_(file) {}

    void count(std::size_t items);
    void text(std::string_view value);

    template <std::integral T>
    void integer(const DumpValue& value, T absent = 0) {
        write(static_cast<T>(
            value.integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max(), absent)));
    }

    /// Calls `fill` with the table's keys.
    void table(const DumpValue& value, const auto& fill) {
        KnownKeys keys(value);
        fill(keys);
        keys.warn_of_others(file_, warnings);
    }

    const GameVersion version;
    Warnings warnings;

private:
    std::string_view file_;
};

/// What is absent has the game's default.
void write_terrain_settings(ExchangeWriter& writer, const DumpValue& settings);

/// A string may lack the asteroids' settings, and then decodes as if it had their defaults. Each bit of this
/// says to leave one out if it has its default.
using AsteroidsLeftOut = unsigned;
constexpr AsteroidsLeftOut all_asteroids_left_out = 3;

void write_map_settings(ExchangeWriter& writer, const DumpValue& settings, AsteroidsLeftOut left_out);

}  // namespace urtext::factorio
