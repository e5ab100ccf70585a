// XNB files both ways, and the schema of a game's assemblies.
#include "capi/game.hpp"
#include "core/slashed_names.hpp"
#include "core/utf8.hpp"
#include "urtext/formats/packing.hpp"

using namespace urtext;
using namespace urtext::capi;

std::vector<xna::TypeSource> capi::type_sources_at(std::string_view role, std::string_view each,
                                                   const urtext_text* contents, std::size_t count) {
    std::vector<xna::TypeSource> sources;
    for (const urtext_text& content : list_at(role, contents, count))
        sources.push_back({fmt::format("{} {}", each, sources.size() + 1),
                           Blob(as_bytes(text_at(role, content)), nullptr)});
    return sources;
}

urtext_status urtext_game_unpack_xnb(const urtext_game* game, const char* target, size_t target_size,
                                     urtext_result** result, urtext_error** error) {
    return make(result, error, [&] {
        const Target file = target_at(game, target, target_size);
        const std::string stem = to_utf8(stem_of(file.name_in_game.empty() ? file.name : file.name_in_game));
        xna::Unpacked made = unwrap(unpack_target(file, stem));
        Answer answer{.warnings = std::move(made.warnings)};
        answer.add_bytes(stem + ".json", std::move(made.json));
        for (auto& [name, content] : made.files) answer.add_bytes(name, std::move(content));
        return answer;
    });
}

urtext_status urtext_game_pack_xnb(const urtext_game* game, const char* target, size_t target_size,
                                   const urtext_xnb_options* options, urtext_result** result,
                                   urtext_error** error) {
    return make(result, error, [&] {
        using enum xna::Compression;
        const urtext_xnb_options given = options_at("options", options);
        const std::string platform = name_at("platform", given.platform);
        if (platform.size() > 1)
            fail(ErrorCode::invalid_argument, {}, "platform: found {} bytes, expected one letter",
                 platform.size());
        xna::Header header;
        if (!platform.empty()) header.platform = platform[0];
        header.version =
            chosen("version", given.version, std::to_array<std::uint8_t>({header.version, 1, 2, 3, 4, 5}));
        PackedTarget made = unwrap(
            pack_target(target_at(game, target, target_size),
                        chosen("compression", given.compression, std::array{as_before, none, lz4}), header));
        Answer answer{.warnings = std::move(made.warnings)};
        answer.add_bytes("bytes", std::move(made.file));
        return answer;
    });
}

urtext_status urtext_xnb_schema(const urtext_text* assemblies, size_t assembly_count, urtext_result** result,
                                urtext_error** error) {
    return make(result, error, [&] {
        xna::GameTypes types;
        unwrap(types.add_assemblies(type_sources_at("assemblies", "assembly", assemblies, assembly_count)));
        Answer answer;
        answer.add_text("text", types.schema());
        return answer;
    });
}
