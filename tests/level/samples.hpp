#pragma once

#include <thread>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "platform/platform.hpp"
#include "support/binary.hpp"
#include "support/results.hpp"
#include "support/sample_games.hpp"

namespace urtext::testing {

namespace fs = std::filesystem;
using level::Counters;
using level::Generation;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A file's text, with a record.
inline level::Owner<std::string> text_owner(level::AssetKind kind = {"text"}) {
    return {std::move(kind),
            [](level::Job& job) {
                return job.read().map([](const Blob& content) { return std::string(content.text()); });
            },
            [](const std::string& text) { return text != "invalid"; }};
}

/// Loose files and a cache, for generations that are driven by hand.
class Workshop : public ::testing::Test {
protected:
    Generation begin() const {
        return value_of(
            Generation::begin(SearchPath({{.source = folder_source(scratch / "game")}}), "level", options));
    }

    void write(const std::string& name, std::string_view content) const {
        scratch.write("game/" + name, content);
    }

    /// One load that opens these files after it is published.
    Counters open_all(const std::vector<std::string>& names) const {
        Generation generation = begin();
        value_of(generation.publish());
        for (const std::string& name : names) value_of(generation.open(name));
        return generation.close().counters;
    }

    ScratchFolder scratch;
    level::Options options{.cache = {.folder = scratch / "cache", .test_hooks = {.settle_time = {}}},
                           .jobs = 1};
};

/// In place, so that it keeps its inode. It keeps its time of modification too, and its time of change moves
/// on.
void edit_unseen(const fs::path& path, std::string_view content);

}  // namespace urtext::testing
