// The add-on, made as for a release from this build's library, in the system's Blender.
#include "scene/read_back.hpp"
#include "support/process.hpp"
#include "support/zip_builder.hpp"

namespace urtext::testing {
namespace {

TEST(BlenderAddOn, InstallsImportsALevelAndACharacterAndPlaysAnAnimation) {
    // Blender cannot load a library that needs a sanitizer, so such a build names none.
    const std::filesystem::path library = URTEXT_LIBRARY_FOR_BLENDER;
    if (!external() || library.empty()) GTEST_SKIP();
    const std::filesystem::path bindings = source_folder() / "bindings";
    std::vector<ZipMember> package{{"urtext/liburtext.so", read_text(library), false}};
    for (const auto& file : std::filesystem::directory_iterator(bindings / "python/urtext")) {
        if (file.path().extension() == ".py")
            package.push_back({"urtext/" + file.path().filename().string(), read_text(file)});
    }
    const ScratchFolder home;
    // Blender takes the first Python on the path for its own.
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"/usr/bin/env", "-i", "PATH=/usr/bin", "HOME=" + home.path().string()});
        const Outcome outcome = run_program(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
        return outcome.out;
    };
    run({"python3", bindings / "blender/pack.py",
         home.write("urtext-1.2.3-py3-none-linux_x86_64.whl", build_zip(package)), home.path()});
    EXPECT_THAT(
        run({"blender", "-b", "--factory-startup", "-noaudio", "--python-exit-code", "1", "--python",
             bindings / "blender/tests/in_blender.py", "--", home / "urtext-1.2.3-blender-linux-x64.zip",
             baseoa(), own_data("cases/idtech4/blender/base")}),
        ::testing::HasSubstr("The add-on works"));
}

}  // namespace
}  // namespace urtext::testing
