// The handles that several topics share.
#pragma once

#include "capi/arguments.hpp"
#include "capi/result.hpp"
#include "urtext/formats/arrays.hpp"
#include "urtext/formats/collision.hpp"
#include "urtext/formats/scene.hpp"
#include "urtext/quake3/demo.hpp"

struct urtext_source final : urtext::capi::Handle {
    static constexpr std::string_view type_name = "urtext_source";

    explicit urtext_source(urtext::SourcePtr own) : Handle(type_name), source(std::move(own)) {}

    const urtext::SourcePtr source;
};

struct urtext_game final : urtext::capi::Handle {
    static constexpr std::string_view type_name = "urtext_game";

    explicit urtext_game(urtext::Game own) : Handle(type_name), game(std::move(own)) {}

    const urtext::Game game;
};

namespace urtext::capi {

inline Target target_at(const urtext_game* game, const char* target, std::size_t size) {
    return unwrap(use(game).game.open(name_at("target", target, size)));
}

const LoadedLevel& loaded_level(const urtext_level* level);

/// They point into the caller's memory, and are named `each` with their number.
std::vector<xna::TypeSource> type_sources_at(std::string_view role, std::string_view each,
                                             const urtext_text* contents, std::size_t count);

/// Appends to `demo`, up to a limit.
quake3::DemoOutput output_into(std::string& demo);

Answer answer_of(Arrays arrays);
Answer answer_of(scene::Scene scene);
Answer answer_of(const Texture& texture, std::int32_t mip_level);

}  // namespace urtext::capi
