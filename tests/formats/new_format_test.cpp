// URTEXT_WITH_TOY is the command, linked with tests/toy/toy.cpp and a table of formats that has one more row.
#include <gmock/gmock.h>

#include "support/desk.hpp"
#include "support/tga_builder.hpp"

namespace urtext::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class NewFormat : public ::testing::Test, protected Desk {
protected:
    NewFormat() {
        write_all("g", {{"models/car.toy", "TOY models/wheel.toy paint.tga"},
                        {"models/wheel.toy", "TOY rubber.tga models/car.toy"},
                        {"paint.tga", plain_tga({1, 2, 3, 255})},
                        {"rubber.tga", plain_tga({0, 0, 0, 255})}});
    }

    Outcome with_toy(const std::string& arguments) const { return run(URTEXT_WITH_TOY " " + arguments); }
};

TEST_F(NewFormat, IsUnknownWithoutItsRow) {
    EXPECT_THAT(run("urtext info g/models/car.toy").err, HasSubstr("unknown format"));
}

TEST_F(NewFormat, IsSummarisedAndReported) {
    EXPECT_THAT(with_toy("info --json - < g/models/car.toy").out,
                AllOf(HasSubstr(R"("format":"toy")"), HasSubstr(R"("parts":2)")));
    EXPECT_EQ(with_toy("report --game g 'models/*'").out, "SUMMARY parts=2\nSUMMARY parts=2\n");
}

TEST_F(NewFormat, IsChecked) {
    EXPECT_EQ(with_toy("check g").status, 0);
    write_all("g", {{"models/bad.toy", "YOT"}, {"models/poor.toy", "TOY gold.tga"}});
    const Outcome outcome = with_toy("check g --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, AllOf(HasSubstr(R"("code":"broken_file","name":"models/bad.toy")"),
                                   HasSubstr(R"("code":"missing_dependency","name":"gold.tga")")));
}

TEST_F(NewFormat, IsExported) {
    EXPECT_EQ(with_toy("export --game g models -o out").out, "out/models/car.glb\nout/models/wheel.glb\n");
    EXPECT_THAT(read("out/models/car.glb"), AllOf(::testing::StartsWith("glTF"), HasSubstr("paint.tga")));
}

TEST_F(NewFormat, IsFollowedToWhatItNeeds) {
    const Outcome outcome = with_toy("check --game g models/car.toy --needs");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "models/car.toy\nmodels/wheel.toy\npaint.tga\nrubber.tga\n");
}

}  // namespace
}  // namespace urtext::testing
