// One load of one level. docs/levels.md explains the cache behind it. A generation owns its threads and its
// owners. A bad file fails only its own asset. A damaged cache is a miss, and one that cannot be written a
// warning.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "urtext/level/counters.hpp"
#include "urtext/level/explanation.hpp"
#include "urtext/level/options.hpp"
#include "urtext/level/owner.hpp"

namespace urtext::level {

namespace detail {
struct Task;
}

/// Both are valid only with the generation that returned them.
template <class T>
struct Enlisted {
    const detail::AnyOwner* owner;
};

template <class T>
struct Pending {
    detail::Task* task;
};

struct LoadStats {
    Counters counters;
    Warnings warnings;  ///< About the cache, such as a full disk, and about members with a wrong CRC.
};

/// Begin one, request assets or let an engine's load_level() do so, publish, play, and close. Assets are
/// constant, and outlive it. Any thread may request, get, open and cancel; the rest is for one at a time.
class Generation {
public:
    /// Fails only for a budget or a setting out of range. `level` is a name such as "maps/oa_dm1".
    [[nodiscard]] static Result<Generation> begin(SearchPath files, std::string_view level,
                                                  Options options = {});

    Generation(Generation&& other) noexcept;
    Generation& operator=(Generation&& other) noexcept;
    /// Closes it.
    ~Generation();

    const SearchPath& files() const&;
    SearchPath files() const&& { return files(); }
    const std::string& level() const&;
    std::string level() const&& { return level(); }
    const Options& options() const&;
    Options options() const&& { return options(); }

    template <class T>
    Enlisted<T> enlist(Owner<T> owner) {
        return {enlist_any(detail::without_type(std::move(owner)))};
    }

    /// Queues the asset, once however often it is asked for. The search path is asked for `name` afresh, but
    /// until the level is published all owners of one name get the same file.
    template <class T>
    Pending<T> request(Enlisted<T> owner, std::string_view name) {
        return {request_any(*owner.owner, name)};
    }

    /// Makes the asset, or waits for it and meanwhile makes others.
    template <class T>
    [[nodiscard]] Result<std::shared_ptr<const T>> get(Pending<T> pending) {
        return get_any(*pending.task).map([](const detail::AnyAsset& asset) {
            return std::static_pointer_cast<const T>(asset);
        });
    }

    /// A file's bytes as they are now. It is added to the manifest, so the level's next load reads it ahead.
    [[nodiscard]] Result<Blob> open(std::string_view name);

    /// Waits for all requests, then has their owners adopt them: all, or on an error none. An asset that
    /// failed is skipped. Only then is anything written to the cache, in the background.
    [[nodiscard]] Result<void> publish();

    /// 32 hex digits that hash all assets loaded so far, the same whether they were parsed or cached.
    std::string digest() const;
    Counters counters() const;
    /// Of the assets loaded so far. It is empty with the cache off.
    Explanation explain() const;

    /// Work stops between files and between chunks, and then gives ErrorCode::cancelled. Nothing more is
    /// written.
    void cancel();
    /// Joins all threads and, if the level was published, writes the cache. Later requests are
    /// cancelled.
    LoadStats close();

private:
    friend detail::Task;
    struct State;
    explicit Generation(std::unique_ptr<State> state);

    const detail::AnyOwner* enlist_any(detail::AnyOwner owner);
    detail::Task* request_any(const detail::AnyOwner& owner, std::string_view name);
    Result<detail::AnyAsset> get_any(detail::Task& task);

    std::unique_ptr<State> state_;
};

}  // namespace urtext::level
