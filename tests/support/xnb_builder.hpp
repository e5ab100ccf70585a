#pragma once

#include <string>
#include <vector>

#include "support/binary.hpp"

namespace urtext::testing {

template <class... Values>
std::string bytes_of(const Values&... values) {
    std::string bytes;
    append(bytes, values...);
    return bytes;
}

std::string varint(std::size_t value);
/// With a varint or a u32 of its size in front.
std::string counted(std::string_view text);
std::string sized(std::string_view bytes);

/// Writes an XNB file. Readers enter its table as they are named.
class XnbBuilder {
public:
    /// The number that starts an object. A name without a dot before its brackets is one of XNA's:
    /// "Int32Reader".
    std::string id(const std::string& reader);
    std::string text(std::string_view value) { return id("StringReader") + counted(value); }

    std::string payload(const std::string& root, const std::vector<std::string>& shared = {}) const;
    std::string file(const std::string& root, const std::vector<std::string>& shared = {}) const;

    char platform = 'w';
    std::uint8_t version = 5;

private:
    std::vector<std::string> readers_;
};

/// `body` is what follows the size of the file.
std::string xnb_file(std::string_view body, std::uint8_t flags = 0, char platform = 'w',
                     std::uint8_t version = 5);

/// An array of `count` items of one of System's types, such as "Single".
std::string array_xnb(const std::string& type, std::size_t count, const std::string& items);

/// A Texture2D of one level.
std::string texture_xnb(std::int32_t format, std::int32_t width, std::int32_t height,
                        const std::string& texels);

/// As xnbcli writes an asset that has one reader, of XNA's own.
std::string xnbcli_json(const std::string& reader, const std::string& content);

/// A sound whose loop is all of it, with a format of 18 bytes.
std::string sound_xnb(std::uint16_t encoding, std::uint16_t block_bytes, std::uint16_t bits,
                      const std::string& samples, std::int32_t frames);

/// A root and a child bone, and one triangle. What is not given is a position and a BasicEffect.
struct ModelParts {
    std::string declaration = bytes_of(12, 1, 0, 2, 0, 0);
    std::string vertices = bytes_of(0.f, 0.f, 0.f, 0.f, 1.f, 0.f, 1.f, 0.f, 0.f);
    std::string material = {};
    std::string tag = std::string(1, '\0');
};
std::string model_xnb(XnbBuilder& builder, const ModelParts& parts = {});

/// An EffectMaterial for sample_effect(), with a name that it lacks and a value of the wrong type.
std::string sample_material(XnbBuilder& builder, const std::string& effect, const std::string& texture);

}  // namespace urtext::testing
