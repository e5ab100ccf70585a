#include "quake3/urt/position_text.hpp"

#include "core/failure.hpp"

namespace urtext::quake3::urt {

Scan scan_position(std::string_view text) {
    return unwrap(scan(text, "%f,%f,%f,%f,%f,%f"));
}

std::optional<Position> position_from(const Scan& scan) {
    Position position{};
    if (scan.result != std::ssize(position)) return std::nullopt;
    for (std::size_t i = 0; i < position.size(); ++i) position[i] = std::get<float>(scan.stored[i]);
    return position;
}

std::string numbers_text(std::span<const float> values) {
    std::string text;
    for (const float value : values)
        text.append(text.empty() ? "" : ",").append(unwrap(float_to_text(value)));
    return text;
}

}  // namespace urtext::quake3::urt
