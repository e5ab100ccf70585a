#include <clocale>

#include "factorio/tiny_game.hpp"
#include "support/process.hpp"

namespace urtext::testing {
namespace {

TEST(ModLua, IgnoresTheHostsLocale) {
    const std::string before = std::setlocale(LC_ALL, nullptr);
    const ScratchFolder locales;
    ASSERT_EQ(run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "comma"}).err, "");
    setenv("LOCPATH", locales.path().c_str(), 1);
    const bool is_set = std::setlocale(LC_ALL, "comma") != nullptr;
    unsetenv("LOCPATH");
    ASSERT_TRUE(is_set);
    const std::string results = results_of(R"(return 0.5 .. "", ("%.1f"):format("1.5" + 1), "B" < "a")");
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    std::setlocale(LC_ALL, before.c_str());
    EXPECT_EQ(results, "0.5 2.5 true");
}

}  // namespace
}  // namespace urtext::testing
