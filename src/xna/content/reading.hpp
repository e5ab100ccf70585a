// Finds out what a payload leaves unsaid, by reading it in the ways that it may be meant.
#pragma once

#include "xna/content/decoder.hpp"

namespace urtext::xna {

struct Reading {
    Asset asset;
    /// With the width that each enum turned out to have.
    TypeScope scope;
    std::optional<UnreadTag> unread_tag = {};
};

/// `types`, with the game's assemblies if these readers need them, and with what is usual. An enum that none
/// declares has its likeliest width. `first` comes before them all, and may be null.
TypeScope scope_for(std::span<const ListedReader> readers, const GameTypes& types,
                    std::shared_ptr<const KnownTypes> first);

// These throw a Failure.
Reading read_payload(const Container& container, std::string_view name, const AssetOptions& options);
Reading read_payload(const Container& container, std::string_view name, const TypeScope& scope);

}  // namespace urtext::xna
