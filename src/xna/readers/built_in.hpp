#pragma once

#include "urtext/image/texture.hpp"
#include "xna/content/decoder.hpp"

namespace urtext::xna {

/// A type whose reader is its name followed by "Reader".
struct BuiltInType {
    std::string_view name;
    bool is_value = false;
    Object (*read)(Decoder&) = nullptr;  ///< Null for an abstract type.
    Object (*read_many)(Decoder&, std::size_t) = nullptr;
    PlainValue plain = {};
};

/// Null if there is none, as for the generic types.
const BuiltInType* built_in_type(std::string_view name);
/// Of a generic type, such as List. Otherwise 0.
std::size_t argument_count(std::string_view name);

char32_t read_character(Decoder& decoder);

Object read_texture(Decoder& decoder, TextureKind kind);
Object read_sprite_font(Decoder& decoder);
Object read_sound_effect(Decoder& decoder);
Object read_song(Decoder& decoder);
Object read_video(Decoder& decoder);

Object read_vertex_declaration(Decoder& decoder);
Object read_vertex_buffer(Decoder& decoder);
Object read_index_buffer(Decoder& decoder);
Object read_model(Decoder& decoder);

Object read_compiled_effect(Decoder& decoder);
Object read_effect_material(Decoder& decoder);
Object read_basic_effect(Decoder& decoder);
Object read_skinned_effect(Decoder& decoder);
Object read_dual_texture_effect(Decoder& decoder);
Object read_environment_map_effect(Decoder& decoder);
Object read_alpha_test_effect(Decoder& decoder);

}  // namespace urtext::xna
