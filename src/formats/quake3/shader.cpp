#include "formats/format.hpp"
#include "quake3/material/script.hpp"

namespace urtext::formats {
namespace {

struct ShaderFile : Document {
    using Document::Document;

    Record summary() override { return {{"materials", script.names.size()}}; }
    std::filesystem::path game_folder(const std::filesystem::path& file) override {
        return folder_above(file, "scripts");
    }

    const quake3::MaterialScript script = quake3::split_script(target.content);
};

}  // namespace

extern const Format quake3_script{"quake3-materials",    ".shader", "quake3",
                                  Category::definitions, nullptr,   open_as<ShaderFile>};

}  // namespace urtext::formats
