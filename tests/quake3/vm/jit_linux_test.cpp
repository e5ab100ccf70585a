#include <gmock/gmock.h>

#include "support/folders.hpp"
#include "support/modules.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::HasSubstr;

TEST(Jit, NoPageIsWritableAndExecutable) {
    const Vm vm = value_of(Vm::create(module_of("ENTER 0; PUSH; LEAVE 0")));
    const std::string maps = read_text("/proc/self/maps");
    EXPECT_THAT(maps, HasSubstr(" r-xp "));
    EXPECT_THAT(maps, ::testing::Not(HasSubstr(" rwx")));
}

}  // namespace
}  // namespace urtext::testing
