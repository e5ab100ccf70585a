#include "level/settings.hpp"

#include <variant>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/core/text.hpp"

namespace urtext::level {
namespace {

struct KnownSetting {
    std::string_view name;
    std::variant<std::optional<std::int32_t> LoadSettings::*, std::optional<float> LoadSettings::*,
                 Precompressed LoadSettings::*, std::string LoadSettings::*>
        member;
};

constexpr auto known_settings = std::to_array<KnownSetting>({
    {"com_binaryRead", &LoadSettings::binary_read},
    {"r_mergeModelSurfaces", &LoadSettings::merge_surfaces},
    {"r_slopVertex", &LoadSettings::slop_vertex},
    {"r_slopTexCoord", &LoadSettings::slop_coordinates},
    {"r_slopNormal", &LoadSettings::slop_normal},
    {"image_downSize", &LoadSettings::down_size},
    {"image_downSizeLimit", &LoadSettings::down_size_limit},
    {"image_downSizeBump", &LoadSettings::down_size_bump},
    {"image_downSizeBumpLimit", &LoadSettings::down_size_bump_limit},
    {"image_downSizeSpecular", &LoadSettings::down_size_specular},
    {"image_downSizeSpecularLimit", &LoadSettings::down_size_specular_limit},
    {"image_picmip", &LoadSettings::picmip},
    {"image_picmipFilter", &LoadSettings::picmip_filter},
    {"image_picmipMinSize", &LoadSettings::picmip_least_size},
    {"image_usePrecompressedTextures", &LoadSettings::precompressed},
    {"sys_lang", &LoadSettings::language},
});

struct SettingReader {
    void require(bool is_valid, std::string_view expected) const {
        if (!is_valid)
            fail(ErrorCode::invalid_argument, {}, "the setting {}: found {}, expected {}", name, quote(text),
                 expected);
    }

    void operator()(std::optional<std::int32_t>& value) const {
        value = parse_word(text);
        require(value.has_value(), "an integer");
    }

    void operator()(std::optional<float>& value) const {
        value = parse_float(text);
        require(value.has_value(), "a finite number");
    }

    void operator()(Precompressed& value) const {
        constexpr std::array<std::string_view, 4> words{"0", "1", "2", "fallback"};
        const auto found = std::ranges::find(words, text);
        require(found != words.end(), "0, 1, 2 or fallback");
        value = static_cast<Precompressed>(found - words.begin());
    }

    void operator()(std::string& value) const { value = lower_case(text); }

    std::string_view name, text;
};

}  // namespace

LoadSettings read_settings(const NamedValues& settings) {
    LoadSettings read;
    NamedValues others;
    for (const auto& setting : settings) {
        const auto known = std::ranges::find_if(known_settings, [&](const KnownSetting& one) {
            return equal_without_case(one.name, setting.first);
        });
        if (known == known_settings.end()) {
            others.push_back(setting);
            continue;
        }
        std::visit([&](auto member) { SettingReader{known->name, setting.second}(read.*member); },
                   known->member);
    }
    read.of_host = settings_text(others);
    return read;
}

std::string settings_text(const NamedValues& settings) {
    std::string text;
    const auto append = [&](std::string_view word) {
        for (const char c : word) {
            if (c == ' ' || c == '=' || c == '\\') text += '\\';
            text += c;
        }
    };
    for (const auto& [name, value] : settings) {
        if (!text.empty()) text += ' ';
        append(name);
        text += '=';
        append(value);
    }
    return text;
}

}  // namespace urtext::level
