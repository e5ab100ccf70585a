#include <algorithm>

#include <fmt/format.h>

#include "urtext/quake3/engine_services.hpp"

namespace urtext::quake3 {

Result<std::string> RecordingEngine::userinfo(std::int32_t slot) {
    requests.push_back(fmt::format("userinfo {}", slot));
    return userinfos.contains(slot) ? userinfos[slot] : "";
}

Result<std::string> RecordingEngine::cvar(std::string_view name, std::size_t buffer_size) {
    requests.push_back(fmt::format("cvar {} {}", name, buffer_size));
    const auto found = cvars.find(std::string(name));
    return found == cvars.end() ? "" : found->second.substr(0, std::max<std::size_t>(buffer_size, 1) - 1);
}

Result<void> RecordingEngine::set_cvar(std::string_view name, std::string_view value) {
    requests.push_back(fmt::format("set {} {}", name, value));
    cvars[std::string(name)] = value;
    return {};
}

Result<OpenedFile> RecordingEngine::open(std::string_view path, FileMode mode) {
    requests.push_back(fmt::format("open {} {}", path, static_cast<std::int32_t>(mode)));
    return opened;
}

Result<void> RecordingEngine::read(std::int32_t handle, std::span<std::uint8_t> buffer) {
    requests.push_back(fmt::format("read {} {}", handle, buffer.size()));
    std::ranges::copy(as_bytes(std::string_view(file).substr(0, buffer.size())), buffer.begin());
    return {};
}

Result<void> RecordingEngine::write(std::int32_t handle, Bytes bytes) {
    requests.push_back(fmt::format("write {} {}", handle, as_text(bytes)));
    return {};
}

Result<void> RecordingEngine::close(std::int32_t handle) {
    requests.push_back(fmt::format("close {}", handle));
    return {};
}

}  // namespace urtext::quake3
