// An owner makes one kind of asset from one file. examples/owner.cpp adds one. The generation keeps the
// owner, and the asset is shared and constant. An asset may be made of:
//
//   Numbers, enums, and structs and std::arrays of them without padding   stored byte for byte
//   Array of those, Blob                                                  used in place, in the mapped file
//   bool, std::string, std::vector, std::optional, other structs          copied
//
// The file that a Place names is taken to be the asset's source, wherever that is now.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "urtext/files/search_path.hpp"
#include "urtext/level/detail/record.hpp"

namespace urtext::level {

enum class Priority : std::uint32_t { critical, high, normal };

/// All that a parser may depend on, besides its owner's settings. It lasts for one call of the parser, and
/// only the library derives from it.
class Job {
public:
    virtual const FoundFile& file() const = 0;
    virtual Result<Blob> read() = 0;
    /// Calls Owner::answer. The record keeps the answer, and is used only while that stays the same.
    virtual std::string ask(std::string_view question) = 0;

protected:
    ~Job() = default;
};

struct AssetKind {
    std::string name;  ///< Such as "image".
    Priority priority = Priority::normal;
    std::uint32_t version = 1;  ///< Raise it when the parser or the asset's type changes.
    std::string settings = {};  ///< All options that change the result. Every level and role shares records.
    std::string asks_about = "answer";  ///< The reason that is given for a miss if Owner::answer has changed.
    /// The names of more files that its assets are made from. A record is used only while all stay the same.
    std::vector<std::string> other_files = {};
};

/// Only `parse` is required. All but `adopt` and `withdraw` run on any thread, several at once. An exception
/// from one fails that asset.
template <class T>
struct Owner {
    AssetKind kind;
    std::function<Result<T>(Job&)> parse;
    /// Whether the asset is safe to use: all indices in range and so on. A record may be forged, and nothing
    /// else checks it. Without this, or if it refuses what was parsed, no record is kept.
    std::function<bool(const T&)> check = {};
    /// Whether a record of this asset saves time. By default it does.
    std::function<bool(const T&)> worth_caching = {};
    std::function<std::string(std::string_view question)> answer = {};
    /// Hands the asset to the host while the level is published, on the thread that does so.
    std::function<Result<void>(std::string_view name, const std::shared_ptr<const T>&)> adopt = {};
    /// Undoes that, if a later adoption fails.
    std::function<void(std::string_view name)> withdraw = {};
    /// The part that this load keeps, such as a map without its lighting. The record holds the whole.
    std::function<T(const T&)> part = {};
};

namespace detail {

using AnyAsset = std::shared_ptr<const void>;

struct AnyOwner {
    AssetKind kind;
    std::function<Result<AnyAsset>(Job&)> parse;
    void (*save)(const void*, RecordWriter&) = nullptr;
    AnyAsset (*restore)(RecordReader&) = nullptr;
    std::function<bool(const void*)> check = {};
    std::function<bool(const void*)> worth_caching = {};
    std::function<std::string(std::string_view)> answer = {};
    std::function<Result<void>(std::string_view, const AnyAsset&)> adopt = {};
    std::function<void(std::string_view)> withdraw = {};
    std::function<AnyAsset(const void*)> part = {};
};

template <class T>
AnyOwner without_type(Owner<T> owner) {
    const auto test = [](std::function<bool(const T&)> typed) -> std::function<bool(const void*)> {
        if (!typed) return {};
        return [typed = std::move(typed)](const void* asset) { return typed(*static_cast<const T*>(asset)); };
    };
    AnyOwner any{std::move(owner.kind),
                 [parse = std::move(owner.parse)](Job& job) -> Result<AnyAsset> {
                     Result<T> asset = parse(job);
                     if (!asset) return tl::unexpected(std::move(asset.error()));
                     return std::make_shared<const T>(std::move(*asset));
                 },
                 [](const void* asset, RecordWriter& record) { record.put(*static_cast<const T*>(asset)); },
                 [](RecordReader& record) -> AnyAsset {
                     auto asset = std::make_shared<T>();
                     record.get(*asset);
                     return asset;
                 },
                 test(std::move(owner.check)),
                 test(std::move(owner.worth_caching)),
                 std::move(owner.answer)};
    if (owner.adopt) {
        any.adopt = [adopt = std::move(owner.adopt)](std::string_view name, const AnyAsset& asset) {
            return adopt(name, std::static_pointer_cast<const T>(asset));
        };
    }
    any.withdraw = std::move(owner.withdraw);
    if (owner.part) {
        any.part = [part = std::move(owner.part)](const void* whole) -> AnyAsset {
            return std::make_shared<const T>(part(*static_cast<const T*>(whole)));
        };
    }
    return any;
}

}  // namespace detail
}  // namespace urtext::level
