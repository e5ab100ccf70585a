// Makes it an error to turn text into a path without platform::to_path(), which on Windows would garble names
// that are not ASCII. Only a build by mingw with warnings as errors has it, among the precompiled headers.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

template <>
std::filesystem::path::path(const std::string&, format) = delete;
template <>
std::filesystem::path::path(const std::string_view&, format) = delete;
