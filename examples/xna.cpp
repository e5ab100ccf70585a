// Saves an XNA model as glTF, with its textures: example_xna Content Models/Car car.glb
#include <cstdio>

#include "urtext/files/disk.hpp"
#include "urtext/xna/content_manager.hpp"
#include "urtext/xna/scene.hpp"

int main(int count, char** words) {
    using namespace urtext;
    if (count != 4) return std::puts("usage: example_xna CONTENT_FOLDER MODEL OUTPUT"), 2;

    const Result<void> saved =
        xna::mount(std::array{std::filesystem::path(words[1])})
            .and_then([&](const SearchPath& files) {
                return xna::ContentManager(files).load<xna::Model>(words[2]);
            })
            .and_then([](const std::shared_ptr<const xna::Model>& model) {
                std::printf("%zu bones, %zu meshes\n", model->bones.size(), model->meshes.size());
                return to_scene(*model);
            })
            .and_then([](const scene::Scene& scene) { return encode_glb(scene); })
            .and_then([&](const Blob& file) { return write_file(words[3], file.bytes()); });
    if (!saved) return std::puts(describe(saved.error()).c_str()), 1;
}
