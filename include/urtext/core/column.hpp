// Numbers described at run time, for code that knows no format, such as a binding to another language. A
// column is constant, keeps its numbers alive, and may be read on any thread.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace urtext {

/// Later releases may add more.
enum class Scalar { u8 = 1, i8, u16, i16, u32, i32, f32, f64 };

struct Column {
    std::string name;
    Scalar type = Scalar::u8;
    const void* data = nullptr;  ///< The first row.
    std::size_t count = 0;       ///< Of rows.
    std::size_t stride = 0;      ///< Bytes from one row to the next.
    /// A row's numbers follow one another, the last index fastest. Empty for one number.
    std::vector<std::size_t> row_shape = {};
    std::shared_ptr<const void> owner = {};
};

}  // namespace urtext
