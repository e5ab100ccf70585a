// The stages' result as a pack of the level cache, so that it is listed, cleared and evicted with the others.
//
// The pack's name stands for the mods, their order and their settings. Its one record also has the hash of
// each file that the stages asked for, and is used only while all of them are as they were.
#pragma once

#include "factorio/mods/stages.hpp"

namespace urtext::factorio {

class StageCache {
public:
    StageCache(const ModSet& set, level::CacheOptions options);

    /// Nothing if the record is absent, damaged, of another build or out of date.
    std::optional<StageResult> read() const;
    /// A failure is a warning. `mods` is for people.
    void write(const StageResult& result, const std::vector<std::string>& mods, Warnings& warnings) const;

private:
    const ModSet& set_;
    level::CacheOptions options_;
    Hash128 key_{};
};

}  // namespace urtext::factorio
