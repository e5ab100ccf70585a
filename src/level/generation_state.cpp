#include "level/generation_state.hpp"

#include "level/cache.hpp"
#include "level/contained.hpp"

namespace urtext::level {
namespace {

Options with_cache_folder(Options options) {
    if (options.cache.folder.empty()) options.cache.folder = default_cache_folder();
    if (options.cache.folder.empty()) options.cache.enabled = false;
    return options;
}

void adopt_all(const std::vector<const Use*>& uses, const std::function<void()>& stop_if_cancelled) {
    std::vector<const Use*> adopted;
    adopted.reserve(uses.size());
    try {
        for (const Use* const use : uses) {
            if (!use->asset || !use->owner.adopt) continue;
            stop_if_cancelled();
            unwrap(contained(use->name, [&] { unwrap(use->owner.adopt(use->name, use->asset)); }));
            adopted.push_back(use);
        }
    } catch (...) {
        for (; !adopted.empty(); adopted.pop_back()) {
            if (adopted.back()->owner.withdraw) adopted.back()->owner.withdraw(adopted.back()->name);
        }
        throw;
    }
}

}  // namespace

void detail::Task::run() noexcept {
    try {
        const Result<void> outcome = contained(use.name, [this] { make(*this); });
        if (outcome) return;
        use.asset = nullptr;
        use.wants_record = false;
        error = outcome.error();
    } catch (const std::bad_alloc&) {
        use.asset = nullptr;  // The error stays the one that needs no memory.
    }
}

class Generation::State::RunningJob final : public Job {
public:
    RunningJob(State& state, Use& use) : state_(state), use_(use) {}

    const FoundFile& file() const override { return use_.grant->file(); }

    Result<Blob> read() override {
        return guarded(use_.name, [&] {
            Blob content = state_.read(use_.key, *use_.grant);
            use_.grant->note(content.bytes());
            return content;
        });
    }

    std::string ask(std::string_view question) override {
        const auto known = answers_.find(question);
        if (known != answers_.end()) return known->second;
        use_.facts.push_back({std::string(question), use_.owner.answer(question)});
        return answers_[use_.facts.back().question] = use_.facts.back().answer;
    }

private:
    State& state_;
    Use& use_;
    TextMap<std::string> answers_;
};

Generation::State::State(SearchPath search_path, std::string_view level_name, Options chosen)
    : files(std::move(search_path)),
      level(level_name),
      options(with_cache_folder(std::move(chosen))),
      scheduler_(options.jobs),
      replay_(scheduler_, ledger, options) {
    if (options.cache.enabled) store_.emplace(cache_keys(files, level, options), options.cache, ledger);
    try {
        if (store_ && options.cache.preload) replay_.start(files, store_->entries_to_read());
    } catch (...) {
        join();
        throw;
    }
    ledger.update([&](Counters& counters) {
        counters.allowed = options.budgets.entries;
        counters.admit_ms = age.milliseconds();
    });
}

Generation::State::~State() {
    try {
        close();
    } catch (const std::bad_alloc&) {
        join();
    }
}

const detail::AnyOwner* Generation::State::enlist(detail::AnyOwner owner) {
    const std::scoped_lock lock(mutex_);
    return &owners_.emplace_back(std::move(owner));
}

std::pair<detail::Task&, bool> Generation::State::learn(const detail::AnyOwner& owner,
                                                        std::string_view name) {
    if (const auto known = tasks_by_key_.find({&owner, name}); known != tasks_by_key_.end()) {
        ++known->second->use.count;
        return {*known->second, false};
    }
    detail::Task& task =
        tasks_.emplace_back(maker_, Use{owner, std::string(name), record_key(owner.kind, name)});
    tasks_by_key_.emplace(TaskKey(&owner, task.use.name), &task);
    return {task, true};
}

detail::Task* Generation::State::request(const detail::AnyOwner& owner, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    const auto [task, is_new] = learn(owner, name);
    if (is_new) {
        ++requested_;
        scheduler_.submit(task, std::min(owner.kind.priority, Priority::normal));
    }
    return &task;
}

Result<detail::AnyAsset> Generation::State::get(detail::Task& task) {
    scheduler_.finish(task);
    if (options.progress) {
        const std::size_t loaded = loaded_;
        std::unique_lock lock(mutex_);
        const std::size_t requested = requested_;
        lock.unlock();
        options.progress(loaded, requested);
    }
    if (task.use.asset) return task.use.asset;
    Error error = task.error;
    if (error.detail == Code::out_of_memory) error.message = "out of memory";
    return tl::unexpected(std::move(error));
}

void Generation::State::stop_if_cancelled() const {
    if (ledger.is_cancelled) fail(ErrorCode::cancelled, {level}, "the load was cancelled");
}

std::shared_ptr<Grant> Generation::State::new_grant(std::string_view name) const {
    auto grant = std::make_shared<Grant>(unwrap(files.find(name)),
                                         store_ ? std::optional(options.cache.settle_time) : std::nullopt);
    if (store_) store_->recall(name, *grant);
    return grant;
}

// An asset may be made from another of the same file, and must then count as made from the same content.
std::shared_ptr<Grant> Generation::State::shared_grant(const std::string& name) {
    std::shared_ptr<Grant> grant = new_grant(name);
    const std::scoped_lock lock(mutex_);
    return is_published_ ? grant : grants_.try_emplace(name, std::move(grant)).first->second;
}

Blob Generation::State::read(const Hash128& key, Grant& grant) {
    std::optional<Blob> content = replay_.acquire(key, grant);
    if (!content) {
        stop_if_cancelled();
        content = unwrap(read_file(grant.file()));
        ledger.count_reading(grant.file());
    }
    return std::move(*content);
}

void Generation::State::make(Use& use) {
    const Stopwatch watch;
    stop_if_cancelled();
    use.grant = shared_grant(use.name);
    const bool is_hit = store_ && store_->restore(use);
    if (!is_hit) {
        RunningJob job(*this, use);
        use.asset = unwrap(contained(location(job.file()), [&] { return unwrap(use.owner.parse(job)); }));
        use.wants_record = store_ && use.owner.check &&
                           (!use.owner.worth_caching || use.owner.worth_caching(use.asset.get()));
    }
    ++loaded_;
    ledger.update([&](Counters& counters) {
        Counters::Kind& kind = counters.kinds[use.owner.kind.name];
        kind = {kind.assets + 1, kind.hits + (is_hit ? 1 : 0), kind.work_ms + watch.milliseconds()};
        counters.hits += is_hit ? 1 : 0;
        counters.misses += use.wants_record ? 1 : 0;
    });
}

Blob Generation::State::open(std::string_view name) {
    stop_if_cancelled();
    std::shared_ptr<Grant> grant = new_grant(name);
    Blob content = read(record_key(opener_.kind, name), *grant);
    const std::scoped_lock lock(mutex_);
    detail::Task& task = learn(opener_, name).first;
    task.use.grant = std::move(grant);
    scheduler_.withdraw(task);
    return content;
}

std::vector<const Use*> Generation::State::finished_uses() const {
    const std::scoped_lock lock(mutex_);
    std::vector<const Use*> uses;
    for (const detail::Task& task : tasks_) {
        if (scheduler_.is_done(task)) uses.push_back(&task.use);
    }
    return uses;
}

void Generation::State::publish() {
    for (std::size_t i = 0;; ++i) {
        std::unique_lock lock(mutex_);
        if (is_published_) fail(ErrorCode::invalid_argument, {}, "the level is already published");
        if (i == tasks_.size()) break;
        detail::Task& task = tasks_[i];
        lock.unlock();
        if (!scheduler_.is_done(task)) static_cast<void>(get(task));
    }
    stop_if_cancelled();
    const double loaded_ms = age.milliseconds();
    std::vector<const Use*> uses = finished_uses();
    adopt_all(uses, [this] { stop_if_cancelled(); });
    {
        const std::scoped_lock lock(mutex_);
        is_published_ = true;
    }
    ledger.update([&](Counters& counters) {
        counters.ready_ms = age.milliseconds();
        counters.load_ms = loaded_ms - counters.admit_ms;
        counters.adopt_ms = counters.ready_ms - loaded_ms;
    });
    if (!store_ || !options.cache.write || !scheduler_.has_workers() ||
        std::ranges::none_of(uses, &Use::wants_record))
        return;
    try {
        writer_ = std::thread([this, all = std::move(uses)] { save([&] { store_->save_records(all); }); });
    } catch (const std::exception&) {
        return;  // LoadStats writes the records then.
    }
}

void Generation::State::save(const std::function<void()>& work) noexcept {
    const Stopwatch watch;
    try {
        const Result<void> outcome = contained(options.cache.folder.native(), work);
        if (!outcome && !save_error_ && outcome.error().code != ErrorCode::cancelled)
            save_error_ = outcome.error();
    } catch (const std::bad_alloc&) {
        return;  // The cache goes without.
    }
    ledger.update([&](Counters& counters) { counters.write_ms += watch.milliseconds(); });
}

void Generation::State::join() {
    replay_.stop();
    scheduler_.stop();
    if (writer_.joinable()) writer_.join();
}

LoadStats Generation::State::close() {
    if (!std::exchange(is_closed_, true)) {
        const Stopwatch watch;
        if (!is_published_) ledger.is_cancelled = true;
        join();
        ledger.update([&](Counters& counters) { counters.join_ms = watch.milliseconds(); });
        const bool is_cancelled = ledger.is_cancelled;
        const std::vector<const Use*> uses =
            store_ && !is_cancelled ? finished_uses() : std::vector<const Use*>();
        if (store_ && !is_cancelled && options.cache.write) {
            save([&] { store_->save_records(uses); });
            save([&] { store_->save_manifest(uses); });
            save([&] { store_->trim(); });
        }
        ledger.is_cancelled = true;
        ledger.update([&](Counters& counters) {
            counters.learned =
                std::ranges::count_if(uses, [](const Use* use) { return use->grant != nullptr; });
            counters.synchronous = !scheduler_.has_workers();
        });
    }
    LoadStats closing{ledger.counters(), {}};
    if (save_error_)
        closing.warnings.push_back({save_error_->place, save_error_->message + "; the level is not cached",
                                    Code::not_cached, level});
    return closing;
}

}  // namespace urtext::level
