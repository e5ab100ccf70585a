// A NaN that the engine hands to a module is x86's on every processor. By Intel's manual, an invalid
// operation gives ffc00000, and an operation on a NaN gives that NaN.
#include <bit>

#include <gtest/gtest.h>

#include "quake3/calls/arguments.hpp"
#include "quake3/calls/table.hpp"
#include "support/modules.hpp"
#include "urtext/quake3/collision.hpp"

namespace urtext::testing {
namespace {

constexpr std::uint32_t invalid_result = 0xffc00000;

TEST(NanResults, OfTheMathematicalSystemCalls) {
    using quake3::Call;
    quake3::Vm vm =
        value_of(quake3::Vm::create({.code = module_of("ENTER 0; PUSH; LEAVE 0").code, .bss_size = 4096}));
    const auto of_number = [&](Call call, float value) {
        const quake3::Arguments number{quake3::ModuleMemory(vm), {std::bit_cast<std::int32_t>(value)}};
        return static_cast<std::uint32_t>(library_call(static_cast<std::int32_t>(call), number));
    };
    EXPECT_EQ(of_number(Call::sqrt, -1), invalid_result);
    EXPECT_EQ(of_number(Call::sin, HUGE_VALF), invalid_result);
    EXPECT_EQ(of_number(Call::sqrt, std::bit_cast<float>(0x7fc00001)), 0x7fc00001U);

    const quake3::Arguments places{quake3::ModuleMemory(vm), {100, 200, 300}};
    library_call(static_cast<std::int32_t>(Call::perpendicular_vector), places);  // Of a zero vector.
    EXPECT_EQ(places.read<std::uint32_t>(0), invalid_result);
    places.write(0, Vec3{HUGE_VALF, 0, 0});
    library_call(static_cast<std::int32_t>(Call::matrix_multiply), places);  // By zeros.
    EXPECT_EQ(places.read<std::uint32_t>(2), invalid_result);
}

TEST(NanResults, OfATraceBetweenInfinities) {
    const Vec3 far{HUGE_VALF, 0, 0};
    const quake3::Trace trace = quake3::EntityBox{{{-1, -1, -1}, {1, 1, 1}}}.trace({far, far});
    EXPECT_EQ(std::bit_cast<std::uint32_t>(trace.end[0]), invalid_result);
}

}  // namespace
}  // namespace urtext::testing
