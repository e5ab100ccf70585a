#pragma once

#include <list>

#include "level/replay.hpp"
#include "level/store.hpp"
#include "urtext/level/generation.hpp"

namespace urtext::level {

struct detail::Task final : Scheduler::Work {
    Task(const std::function<void(Task&)>& maker, Use first_use) : make(maker), use(std::move(first_use)) {}
    void run() noexcept override;

    const std::function<void(Task&)>& make;
    Use use;
    Error error{.code = ErrorCode::limit, .detail = Code::out_of_memory};  ///< If there is no asset.
};

class Generation::State {
public:
    State(SearchPath search_path, std::string_view level_name, Options chosen);
    ~State();

    const detail::AnyOwner* enlist(detail::AnyOwner owner);
    detail::Task* request(const detail::AnyOwner& owner, std::string_view name);
    Result<detail::AnyAsset> get(detail::Task& task);
    Blob open(std::string_view name);
    void publish();
    /// In the order of first use.
    std::vector<const Use*> finished_uses() const;
    LoadStats close();

    const Stopwatch age;
    const SearchPath files;
    const std::string level;
    const Options options;
    Ledger ledger;

private:
    class RunningJob;
    using TaskKey = std::pair<const detail::AnyOwner*, std::string_view>;

    struct TaskHash {
        std::size_t operator()(const TaskKey& key) const {
            return TextHash()(key.second) ^ std::hash<const void*>()(key.first);
        }
    };

    /// Under the mutex. The second is whether it is new.
    std::pair<detail::Task&, bool> learn(const detail::AnyOwner& owner, std::string_view name);
    std::shared_ptr<Grant> new_grant(std::string_view name) const;
    std::shared_ptr<Grant> shared_grant(const std::string& name);
    Blob read(const Hash128& key, Grant& grant);
    void make(Use& use);
    void stop_if_cancelled() const;
    void save(const std::function<void()>& work) noexcept;
    void join();

    const detail::AnyOwner opener_{AssetKind{"file"}};
    const std::function<void(detail::Task&)> maker_ = [this](detail::Task& task) { make(task.use); };
    std::optional<Store> store_;

    mutable std::mutex mutex_;
    std::list<detail::AnyOwner> owners_;
    std::deque<detail::Task> tasks_;
    std::unordered_map<TaskKey, detail::Task*, TaskHash> tasks_by_key_;
    TextMap<std::shared_ptr<Grant>> grants_;  ///< Until it is published.
    std::size_t requested_ = 0;
    std::atomic<std::size_t> loaded_ = 0;
    bool is_published_ = false;
    bool is_closed_ = false;

    Scheduler scheduler_;
    Replay replay_;
    std::thread writer_;
    std::optional<Error> save_error_;
};

}  // namespace urtext::level
