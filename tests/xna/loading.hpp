#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "report/json_writer.hpp"
#include "support/folders.hpp"
#include "support/results.hpp"
#include "support/xnb_builder.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/xna/content_manager.hpp"
#include "xna/describe/describe.hpp"

namespace urtext::testing {

using namespace xna;
using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

inline Result<Asset> parsed(const std::string& file, const GameTypes& types = {}) {
    return parse_content_file(exact_copy(file), "it.xnb", {"Folder/It", types});
}

template <class T>
T root_of(const std::string& file, const GameTypes& types = {}) {
    const Asset asset = value_of(parsed(file, types));
    EXPECT_EQ(text_of(asset.warnings), "");
    if (!asset.root.get<T>()) throw std::runtime_error("the root is of another type");
    return *asset.root.get<T>();
}

inline std::string json_of(const Asset& asset) {
    JsonWriter writer;
    describe_asset(asset, writer);
    return std::move(writer).finish();
}

/// Without the braces and the name of its root.
inline std::string json_of(const std::string& file, const GameTypes& types = {}) {
    const Asset asset = value_of(parsed(file, types));
    const std::string json = json_of(asset);
    return json.substr(8, json.size() - 9) + text_of(asset.warnings);
}

inline GameTypes types_of(std::string_view schema) {
    GameTypes types;
    value_of(types.add_schema(schema));
    return types;
}

inline GameTypes example_types(std::string_view name) {
    return types_of(read_text(source_folder() / "examples/xna" / name));
}

inline ContentManager content_in(const std::filesystem::path& folder, const GameTypes& types = {}) {
    return ContentManager(value_of(xna::mount(std::array{folder})), types);
}

}  // namespace urtext::testing
