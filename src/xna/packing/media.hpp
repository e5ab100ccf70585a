// Textures and sounds as files beside the JSON. Where such a file cannot give the very bytes again, those are
// kept too, as the "original", and are used for as long as the file shows the same. All here throws a
// Failure.
#pragma once

#include <map>

#include "core/reader.hpp"
#include "core/writer.hpp"
#include "report/json_tree.hpp"
#include "urtext/image/texture.hpp"
#include "urtext/report/record.hpp"
#include "urtext/xna/packing.hpp"

namespace urtext::xna {

class UnpackedFiles {
public:
    explicit UnpackedFiles(std::string stem) : stem_(std::move(stem)) {}

    /// Gives its name.
    std::string add(std::string_view extension, Blob content);

    std::vector<Unpacked::File> files;

private:
    std::string stem_;
    std::map<std::string, std::size_t, std::less<>> counts_;
};

/// The file that this value names.
Blob read_named(const JsonValue& name, const FileReader& read_beside);

/// Runs `work` on the file that `name` names. An error gets that key, and the file's name.
template <class Work>
auto about_file(const JsonValue& name, Work&& work) {
    auto result = guarded(name.text(), std::forward<Work>(work));
    if (!result && !is_fatal(result.error())) name.reject(describe(result.error()), result.error().code);
    return unwrap(std::move(result));
}

/// Gives what `read` makes of the file that `name` names, which must take all of it. `what` is for messages.
auto read_original(const JsonValue& name, const Blob& content, std::string_view what, const auto& read) {
    return about_file(name, [&] {
        Reader in(content.bytes());
        auto value = read(in);
        if (in.remaining() > 0)
            malformed(at_byte(in.offset()), "{} bytes follow the {}", in.remaining(), what);
        return value;
    });
}

std::vector<std::string> texture_keys();
Record unpack_texture(Reader& in, const Container& container, TextureKind kind, UnpackedFiles& files);
void pack_texture(const JsonRecord& fields, const Header& header, TextureKind kind,
                  const FileReader& read_beside, Writer& out);
/// A PNG that has no JSON.
void pack_new_texture(const Blob& png, const Header& header, Writer& out);

std::vector<std::string> sound_keys();
Record unpack_sound(Reader& in, const Container& container, UnpackedFiles& files);
void pack_sound(const JsonRecord& fields, const Header& header, const FileReader& read_beside, Writer& out);
void pack_new_sound(const Blob& wav, const Header& header, Writer& out);

}  // namespace urtext::xna
