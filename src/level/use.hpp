#pragma once

#include <memory>
#include <string>
#include <vector>

#include "level/grant.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

struct Fact {
    std::string question;
    std::string answer;
};

/// One file that a generation was asked for by one owner, and what became of it.
struct Use {
    const detail::AnyOwner& owner;
    std::string name;
    Hash128 key{};
    std::uint64_t count = 1;

    std::shared_ptr<Grant> grant = {};  ///< Null if the game lacks the file.
    detail::AnyAsset asset = {};        ///< Null if it failed, or was only opened.
    std::vector<Fact> facts = {};
    std::optional<Blob> record = {};  ///< The envelope that it came from.
    bool wants_record = false;
};

}  // namespace urtext::level
