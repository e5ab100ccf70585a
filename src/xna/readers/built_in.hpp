#pragma once

#include "urtext/image/texture.hpp"
#include "urtext/xna/media.hpp"
#include "urtext/xna/vertices.hpp"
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
/// With or without arguments.
bool is_built_in(std::string_view name);
bool is_integer(std::string_view name);

/// For a file of that version. XNA 4 numbered them anew.
TexelFormat format_numbered(std::int32_t code, int version);
/// MonoGame's pipeline for iOS of 2012 put PVRTC under the numbers of Dxt3 and Dxt5. Any other stays as it
/// is.
TexelFormat pvrtc_under(TexelFormat named);
/// The extension for an effect's code.
std::string_view extension_of_effect(Bytes code);

Texture read_texture(Reader& in, const Container& container, TextureKind kind);
SoundEffect read_sound_effect(Reader& in, const Container& container);
Object read_sprite_font(Decoder& decoder);
Object read_song(Decoder& decoder);
Object read_video(Decoder& decoder);

Object read_vertex_declaration(Decoder& decoder);
Object read_vertex_buffer(Decoder& decoder);
Object read_index_buffer(Decoder& decoder);
/// Before XNA 4 a buffer is only bytes, to which each part of a mesh gives a start and a declaration.
VertexBuffer declared_buffer(Decoder& decoder, const Blob& data, std::size_t start,
                             const VertexDeclaration& declaration);
Object read_model(Decoder& decoder);

Object read_compiled_effect(Decoder& decoder);
Object read_effect_material(Decoder& decoder);
Object read_basic_effect(Decoder& decoder);
Object read_skinned_effect(Decoder& decoder);
Object read_dual_texture_effect(Decoder& decoder);
Object read_environment_map_effect(Decoder& decoder);
Object read_alpha_test_effect(Decoder& decoder);

}  // namespace urtext::xna
