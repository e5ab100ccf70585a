#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "report/value_records.hpp"
#include "support/results.hpp"
#include "urtext/report/report.hpp"

namespace urtext::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

bool are_equal(std::string_view a, std::string_view b) {
    const bool forwards = value_of(compare_reports(a, b)).difference_count == 0;
    EXPECT_EQ(forwards, value_of(compare_reports(b, a)).difference_count == 0);
    return forwards;
}

std::string sample_report(bool is_json) {
    Report report(is_json);
    report.record("MODEL", "My Car")
        .word("asset", "*")
        .text("name", "a\"b\\\n\xe9")
        .text("other", std::nullopt)
        .number("m", std::array{0.1f, -2.f});
    report.record("A")
        .word("crc", "1e100000")
        .number("one", std::array{7})
        .number("none", std::vector<int>());
    report.number("zero", -0.f).number("count", 3).names("passes", {"a", "b"}).unknown_rest();
    return std::move(report).finish();
}

TEST(Report, KeepsAnyNameOnItsLineAndInItsField) {
    EXPECT_EQ(sample_report(false),
              R"(MODEL "My Car" asset="*" name="a\"b\\\x0a\xe9" other=<null> m=0.100000001,-2
A crc=1e100000 one=7 none= zero=-0 count=3 passes="a,b" *
)");
}

TEST(Report, HasNumbersAndListsInJsonWhateverTheyLookLike) {
    EXPECT_EQ(
        sample_report(true),
        R"({"record":"MODEL","subject":"My Car","asset":"*","name":"a\"b\\\n\u00e9","other":null,"m":[0.1,-2.0]}
{"record":"A","crc":"1e100000","one":[7],"none":[],"zero":-0.0,"count":3,"passes":["a","b"]}
)");
    Report report(true);
    ValueRecords(report).add_record({{"a", List{0.5}}, {"b", 1}});
    EXPECT_EQ(std::move(report).finish(), R"({"record":"VALUE","path":"a","value":[0.5],"precision":"double"}
{"record":"VALUE","path":"b","value":1}
)");
}

TEST(Compare, TellsTheZerosApartOnlyInIdsFormats) {
    for (const char* zero : {"0", "0.0", "0e0"}) {
        EXPECT_FALSE(are_equal("PLANE normal=1,-0", std::string("PLANE normal=1,") + zero)) << zero;
        EXPECT_TRUE(are_equal("PLANE normal=1,-0", std::string("PLANE normal=1,-") + zero)) << zero;
        EXPECT_TRUE(are_equal("VALUE value=-0", std::string("VALUE value=") + zero)) << zero;
    }
    EXPECT_TRUE(are_equal("BONE m=-0", "BONE m=0"));
    EXPECT_TRUE(are_equal("VERTEX st=NaN", "VERTEX st=-nan"));
}

TEST(Compare, AllowsTheToleranceOnlyForMatricesAndBounds) {
    EXPECT_TRUE(are_equal("A m=100,0", "A m=100.00019,1.9e-7"));
    EXPECT_FALSE(are_equal("A m=100,0", "A m=100.00021,0"));
    EXPECT_FALSE(are_equal("A bounds=100,0", "A bounds=100,2.1e-7"));
    EXPECT_FALSE(are_equal("A m=1,0", "A m=1,0,0"));
    EXPECT_FALSE(are_equal("A m=1", "A m=nan"));
    EXPECT_FALSE(are_equal("A xyz=100", "A xyz=100.00001"));
    EXPECT_TRUE(are_equal("A xyz=0.1,1E-05,2", "A xyz=0.100000001,9.99999975e-06,2.0"));
    EXPECT_FALSE(are_equal("A count=16777216", "A count=16777217"));
}

TEST(Compare, TakesAFloatInAnyDigitsAndADoubleAsADouble) {
    for (const char* spelling : {"0.1", "0.100000", "0.10000000149011612", "0.1000000009", "+1E-1"})
        EXPECT_TRUE(are_equal("A x=0.100000001", std::string("A x=") + spelling)) << spelling;
    EXPECT_TRUE(are_equal("A x=123456792", "A x=123456790.0"));
    EXPECT_TRUE(are_equal("A x=Infinity,-Infinity,NaN", "A x=inf,-inf,-nan"));
    EXPECT_FALSE(are_equal("A x=Infinity", "A x=-Infinity"));
    EXPECT_FALSE(are_equal("A x=Infinity", "A x=NaN"));

    EXPECT_TRUE(are_equal("A x=0.1,1e+300 precision=double", "A x=0.10000000000000001,1.0E300"));
    EXPECT_FALSE(are_equal("A x=0.1 precision=double", "A x=0.100000001"));
    EXPECT_FALSE(are_equal("A x=0.1 precision=double ", "A x=0.10000000149011612 precision=double"));
    // No float is printed as either of these.
    EXPECT_FALSE(are_equal("A x=1234567.01", "A x=1234567.05"));
}

TEST(Report, HasARecordForEachScalarOrFlatList) {
    Report report;
    ValueRecords(report).add_record(
        {{"a", List{List{1, "b"}, List(), 0.5, Record{{"c", List{HUGE_VAL, 0.1}}}}}, {"d", -INFINITY}});
    EXPECT_EQ(std::move(report).finish(),
              "VALUE path=a[0] value=1,\"b\"\nVALUE path=a[1] value=\n"
              "VALUE path=a[2] value=0.5 precision=double\n"
              "VALUE path=a[3].c value=Infinity,0.1 precision=double\nVALUE path=d value=-Infinity\n");
}

TEST(Compare, IsStrictOnAllButNullNamesAndStars) {
    EXPECT_TRUE(are_equal("A name=<null>", "A name=\"\""));
    EXPECT_FALSE(are_equal("A name=<null>", "A name=\"x\""));
    EXPECT_FALSE(are_equal("A name=\"1\"", "A name=\"1.0\""));
    EXPECT_FALSE(are_equal("A name=\"a b\"", "A name=\"a  b\""));
    EXPECT_FALSE(are_equal("A name=\"a * b\"", "A name=\"a * c\""));
    EXPECT_TRUE(are_equal("A x=1 *", "A x=1 y=2 z=3"));
    EXPECT_FALSE(are_equal("A x=1 *", "A x=2 y=2"));
    EXPECT_FALSE(are_equal("A x=1", "A x=1 y=2"));
    EXPECT_FALSE(are_equal("A x=1 y=2", "A y=2 x=1"));
    EXPECT_FALSE(are_equal("A\nB", "B\nA"));
    EXPECT_TRUE(are_equal("A x=1\nB",
                          "\xef\xbb\xbf"
                          "A\tx=1 \r\n\r\nB\r\n"));
}

TEST(Compare, AGapIsOneDifferenceAndIsShownInContext) {
    const ReportComparison result = value_of(compare_reports(
        "A n=1\nA n=2\nA n=3\nA n=4\nB n=5\nB n=6\nB n=7", "A n=1\nA n=2\nA n=4\nB n=5\nB n=0\nB n=7\nC"));
    ASSERT_EQ(result.differences.size(), 3U);
    EXPECT_EQ(result.differences[0].reason, "only in the first");
    EXPECT_THAT(result.differences[0].context, ElementsAre("A n=1", "A n=2"));
    EXPECT_EQ(result.differences[1].reason, "n=6 against n=0");
    EXPECT_EQ(result.differences[1].first_line, 6U);
    EXPECT_EQ(result.differences[1].second_line, 5U);
    EXPECT_EQ(result.differences[2].second, "C");
    EXPECT_EQ(result.kinds.at("A").first, 4U);
    EXPECT_EQ(result.kinds.at("A").second, 3U);
}

TEST(Compare, NothingToCompareIsAnError) {
    EXPECT_EQ(error_of(compare_reports("\n", "A", {.first_name = "a"})),
              "a: the report has no records to compare");
    EXPECT_FALSE(compare_reports("A", "A", {.ignored_kinds = {"A"}}));
    EXPECT_THAT(error_of(compare_reports("A", "A\nwarning: x", {.second_name = "b"})),
                HasSubstr("b: line 2: found \"warning:\""));
}

}  // namespace
}  // namespace urtext::testing
