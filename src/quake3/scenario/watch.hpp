#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

namespace urtext::quake3::scenario {

/// Looks out for texts in output that arrives in pieces, without keeping it: a game can go on for days.
class Watch {
public:
    void look_for(const std::string& text) {
        seen_[text] = false;
        longest_ = std::max(longest_, text.size());
    }

    /// A text is found across pieces of the same stream.
    void feed(std::string_view stream, std::string_view piece) {
        if (seen_.empty()) return;
        std::string& recent = tails_[std::string(stream)];
        recent += piece;
        for (auto& [text, seen] : seen_) seen = seen || recent.find(text) != std::string::npos;
        recent.erase(0, recent.size() - std::min(recent.size(), longest_));
    }

    void forget() {
        for (auto& [text, seen] : seen_) seen = false;
        tails_.clear();
    }

    bool has_seen(const std::string& text) const { return seen_.at(text); }

private:
    std::map<std::string, bool> seen_;
    std::map<std::string, std::string> tails_;
    std::size_t longest_ = 0;
};

}  // namespace urtext::quake3::scenario
