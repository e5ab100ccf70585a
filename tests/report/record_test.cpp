#include <cmath>

#include <gtest/gtest.h>

#include "urtext/report/record.hpp"

namespace urtext {
namespace {

TEST(Record, JsonKeepsOrderAndShortFloats) {
    EXPECT_EQ(to_json({{"z", 1}, {"a", List{0.1f, -0.0f, NAN, true}}, {"r", Record{{"n", Value()}}}}),
              R"({"z":1,"a":[0.1,-0.0,null,true],"r":{"n":null}})");
}

TEST(Record, AnyBytesStayTextInJson) {
    EXPECT_EQ(to_json({{"name", "caf\xe9 caf\xc3\xa9 \"\x1b\n"}}),
              R"({"name":"caf\u00e9 caf\u00e9 \"\u001b\n"})");
}

TEST(Record, TextIsAlignedAndSafe) {
    EXPECT_EQ(to_text({{"a", "x\x1b"}, {"long", List{1, List{2.5f, 3}}}}),
              "a     x\\x1b\nlong  1, (2.5, 3)\n");
}

}  // namespace
}  // namespace urtext
