#include <cmath>

#include <gtest/gtest.h>

#include "urtext/report/record.hpp"

namespace urtext {
namespace {

TEST(Record, JsonKeepsOrderAndShortFloats) {
    EXPECT_EQ(to_json({{"z", 1}, {"a", List{0.1f, -0.0f, NAN, true}}, {"r", Record{{"n", Value()}}}}),
              R"({"z":1,"a":[0.1,-0.0,"NaN",true],"r":{"n":null}})");
}

TEST(Record, WhatIsNotFiniteStaysApartInJson) {
    EXPECT_EQ(to_json({{"f", List{INFINITY, -INFINITY, -NAN}}, {"d", List{HUGE_VAL, -HUGE_VAL, 1e300, 2.0}}}),
              R"({"f":["Infinity","-Infinity","NaN"],"d":["Infinity","-Infinity",1e+300,2.0]})");
}

TEST(Record, IndentedJsonHasALineForEachValueOrListOfNumbers) {
    EXPECT_EQ(to_indented_json({{"a", List{1, 2.5}}, {"b", List{"x", List(), Record()}}, {"c", 3}}),
              "{\n \"a\": [1,2.5],\n \"b\": [\n  \"x\",\n  [],\n  {}\n ],\n \"c\": 3\n}\n");
}

TEST(Record, AnyBytesStayTextInJson) {
    EXPECT_EQ(to_json({{"name", "caf\xe9 caf\xc3\xa9 \"\x1b\n"}}),
              R"({"name":"caf\u00e9 caf\u00e9 \"\u001b\n"})");
    // The G clef is RFC 8259's example.
    EXPECT_EQ(to_json({{"\\\t", "\xf0\x9d\x84\x9e\xe2\x82\xac\x7f\xc4\x8a"}}),
              R"({"\\\t":"\ud834\udd1e\u20ac\u007f\u010a"})");
}

TEST(Record, TextIsAlignedAndSafe) {
    EXPECT_EQ(to_text({{"a", "x\x1b"}, {"long", List{1, List{2.5f, 3}}}}),
              "a     x\\x1b\nlong  1, (2.5, 3)\n");
}

}  // namespace
}  // namespace urtext
