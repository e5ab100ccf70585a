#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace urtext::factorio::lua {

/// What the game's Lua knows of a table and the usual one does not. Keys are known by numbers from 1.
class KeyOrder {
public:
    static constexpr std::uint32_t no_key = 0;
    static constexpr std::size_t nowhere = SIZE_MAX;

    /// Of the part that holds the whole keys from 1 to 1024, which are not among keys().
    int array_size = 0;
    /// The key at the cursor has lost its value.
    bool is_watched = false;
    /// Where the key is that a traversal gave last.
    std::size_t cursor = nowhere;
    /// No key before this place has a value.
    std::size_t first_live = 0;

    /// In the order of insertion. Some are no_key, and some have lost their value.
    const std::vector<std::uint32_t>& keys() const { return keys_; }

    std::size_t place_of(std::uint32_t key) const {
        if (cursor < keys_.size() && keys_[cursor] == key) return cursor;
        if (places_) {
            const auto found = places_->find(key);
            return found == places_->end() ? nowhere : found->second;
        }
        const auto found = std::ranges::find(keys_, key);
        return found == keys_.end() ? nowhere : found - keys_.begin();
    }

    void put_last(std::uint32_t key) {
        if (const std::size_t place = place_of(key); place != nowhere) {
            keys_[place] = no_key;
            ++gaps_;
        }
        if (places_) (*places_)[key] = keys_.size();
        keys_.push_back(key);
        if (gaps_ > keys_.size() / 2 || (!places_ && keys_.size() > longest_searched)) rebuild();
    }

    /// An estimate that is the same on every platform.
    std::uint64_t bytes() const { return 80 + keys_.size() * (places_ ? 48 : 8); }

private:
    static constexpr std::size_t longest_searched = 64;

    void rebuild() {
        std::erase(keys_, no_key);
        gaps_ = first_live = 0;
        cursor = nowhere;
        if (!places_ && keys_.size() <= longest_searched) return;
        places_ = std::make_unique<std::unordered_map<std::uint32_t, std::size_t>>();
        for (std::size_t place = 0; place < keys_.size(); ++place) (*places_)[keys_[place]] = place;
    }

    std::vector<std::uint32_t> keys_;
    std::unique_ptr<std::unordered_map<std::uint32_t, std::size_t>> places_;
    std::size_t gaps_ = 0;
};

}  // namespace urtext::factorio::lua
