#include "urtext/level/generation.hpp"

#include <algorithm>
#include <list>

#include "core/failure.hpp"
#include "core/jobs.hpp"
#include "files/engine_reading.hpp"
#include "files/names.hpp"
#include "level/cache/folder.hpp"
#include "level/prefetch.hpp"
#include "level/settings.hpp"

namespace urtext::level {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// guarded(), for work that runs an embedder's code, which may throw anything.
template <class Work>
Result<std::invoke_result_t<Work>> catch_all(std::string_view file, Work&& work) {
    try {
        return guarded(file, std::forward<Work>(work));
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        return tl::unexpected(Error{ErrorCode::fault, Place{std::string(file)}, exception.what()});
    } catch (...) {
        return tl::unexpected(
            Error{ErrorCode::fault, Place{std::string(file)}, "its owner threw an exception"});
    }
}

Options with_cache_folder(Options options) {
    if (options.cache.folder.empty()) options.cache.folder = default_cache_folder();
    if (options.cache.folder.empty()) options.cache.enabled = false;
    return options;
}

void check_budgets(const Budgets& budgets) {
    const auto check = [](std::string_view what, std::uint64_t bytes, std::uint64_t least, std::uint64_t most,
                          std::uint64_t unit) {
        if (bytes >= least * unit && bytes <= most * unit) return;
        fail(ErrorCode::invalid_argument, {}, "budget for {}: found {}, expected {} to {} {}", what,
             bytes / unit, least, most, unit == mebibyte ? "MiB" : "KiB");
    };
    if (budgets.entries == 0)
        fail(ErrorCode::invalid_argument, {}, "budget for entries: found 0, expected at least 1");
    check("one file", budgets.file_bytes, 1, 512, mebibyte);
    check("staging", budgets.staging_bytes, 8, 2048, mebibyte);
    check("results", budgets.result_bytes, 8, 2048, mebibyte);
    check("a chunk of reading", budgets.read_chunk_bytes, 16, 4096, kibibyte);
    check("a chunk of checking", budgets.check_chunk_bytes, 16, 4096, kibibyte);
}

// Quick where the pieces lie in `whole`.
bool make_up(std::span<const Bytes> pieces, Bytes whole) {
    for (const Bytes piece : pieces) {
        if (piece.size() > whole.size()) return false;
        if (piece.data() != whole.data() && as_text(piece) != as_text(whole.first(piece.size())))
            return false;
        whole = whole.subspan(piece.size());
    }
    return whole.empty();
}

// Hashes the asset itself, so that a wrongly restored one changes the digest. If it proves to be the very
// bytes that were hashed to verify its record, they are not read again.
Hash128 hash_of_asset(const Request& request) {
    RecordWriter content;
    request.owner.save(request.asset.get(), content);
    const std::vector<Bytes> pieces = content.pieces();
    const bool is_known = request.record != nullptr && make_up(pieces, request.payload.content.bytes());
    const std::string name = fold_name(request.name);
    RecordWriter all;
    all.put(request.owner.kind.name);
    all.put(name);
    all.put(is_known ? request.payload.content_hash : fast_hash(pieces));
    return fast_hash(all.pieces());
}

void adopt_all(const Requests& requests, const std::function<void()>& stop_if_cancelled) {
    Requests adopted;
    adopted.reserve(requests.size());
    try {
        for (const Request* const request : requests) {
            if (!request->asset || !request->owner.adopt) continue;
            stop_if_cancelled();
            unwrap(catch_all(request->name,
                             [&] { unwrap(request->owner.adopt(request->name, request->asset)); }));
            adopted.push_back(request);
        }
    } catch (...) {
        for (; !adopted.empty(); adopted.pop_back()) {
            if (adopted.back()->owner.withdraw) adopted.back()->owner.withdraw(adopted.back()->name);
        }
        throw;
    }
}

}  // namespace

/// One request, as the scheduler runs it and as its owner's parser sees it.
struct detail::Task final : Request, Scheduler::Work, Job {
    Task(Generation::State& shared, Request first) : Request(std::move(first)), state(shared) {}

    void run() noexcept override;
    void make();
    const FoundFile& file() const override { return source->file(); }
    Result<Blob> read() override;
    std::string ask(std::string_view question) override;

    Generation::State& state;
    TextMap<std::string> answers;
    bool is_damaged = false;  ///< Such a file gets no record, so that every load warns of it.
    Error error{.code = ErrorCode::limit, .detail = Code::out_of_memory};  ///< If there is no asset.
};

struct Generation::State {
    using TaskKey = std::pair<const detail::AnyOwner*, std::string_view>;

    struct TaskHash {
        std::size_t operator()(const TaskKey& key) const {
            return TextHash()(key.second) ^ std::hash<const void*>()(key.first);
        }
    };

    State(SearchPath search_path, std::string_view level_name, Options chosen)
        : files(std::move(search_path)), level(level_name), options(with_cache_folder(std::move(chosen))) {
        if (options.cache.enabled) cache.emplace(cache_keys(files, level, options), options.cache, shared);
        try {
            if (cache && options.cache.preload) prefetcher.start(files, cache->entries_to_prefetch());
        } catch (...) {
            join();
            throw;
        }
        shared.update([&](Counters& counters) {
            counters.allowed = options.budgets.entries;
            counters.admit_ms = milliseconds_since(start);
        });
    }

    ~State() {
        try {
            close();
        } catch (const std::bad_alloc&) {
            join();
        }
    }

    /// Under the mutex. The second is whether the task is new.
    std::pair<detail::Task&, bool> add_task(const detail::AnyOwner& owner, std::string_view name) {
        if (const auto known = tasks_by_key.find({&owner, name}); known != tasks_by_key.end()) {
            ++known->second->count;
            return {*known->second, false};
        }
        detail::Task& task =
            tasks.emplace_back(*this, Request{owner, std::string(name), asset_id(owner.kind, name)});
        tasks_by_key.emplace(TaskKey(&owner, task.name), &task);
        return {task, true};
    }

    Requests finished_requests() const {
        const std::scoped_lock lock(mutex);
        Requests requests;
        for (const detail::Task& task : tasks) {
            if (scheduler.is_done(task)) requests.push_back(&task);
        }
        return requests;
    }

    void stop_if_cancelled() const {
        if (shared.is_cancelled) fail(ErrorCode::cancelled, {level}, "the load was cancelled");
    }

    std::shared_ptr<SourceFile> find_source(std::string_view name) const {
        return std::make_shared<SourceFile>(unwrap(files.find(name)), options.cache,
                                            cache ? cache->hashed_entry(name) : nullptr);
    }

    // One asset may be made from another of the same file, so both must share one hash of it.
    std::shared_ptr<SourceFile> shared_source(const std::string& name) {
        const std::shared_ptr<SourceFile> source = find_source(name);
        const std::scoped_lock lock(mutex);
        return is_published ? source : sources.try_emplace(name, source).first->second;
    }

    Blob read(const Hash128& id, const SourceFile& source, bool& is_damaged) {
        std::optional<Blob> content = prefetcher.acquire(id, source);
        if (!content) {
            stop_if_cancelled();
            Warnings faults;
            content = unwrap(read_as_engine(source.file(), &faults));
            is_damaged = !faults.empty();
            if (is_damaged) {
                const std::scoped_lock lock(mutex);
                damage.push_back(std::move(faults[0]));
            }
            shared.count_reading(source.file());
        }
        return std::move(*content);
    }

    void save(const std::function<void()>& work) noexcept {
        const Clock::time_point began = Clock::now();
        try {
            const Result<void> outcome = catch_all(cache_name, work);
            if (!outcome && !save_error && outcome.error().code != ErrorCode::cancelled)
                save_error = outcome.error();
        } catch (const std::bad_alloc&) {
            return;  // The level is just not cached.
        }
        shared.update([&](Counters& counters) { counters.write_ms += milliseconds_since(began); });
    }

    void start_writer(Requests requests) {
        if (!cache || !options.cache.write || !scheduler.has_workers() ||
            std::ranges::none_of(requests, &Request::wants_record))
            return;
        try {
            writer =
                std::thread([this, all = std::move(requests)] { save([&] { cache->save_records(all); }); });
        } catch (const std::exception&) {
            return;  // close() writes the records then.
        }
    }

    void join() {
        prefetcher.stop();
        scheduler.stop();
        if (writer.joinable()) writer.join();
    }

    void close() {
        if (std::exchange(is_closed, true)) return;
        const Clock::time_point began = Clock::now();
        if (!is_published) shared.is_cancelled = true;
        join();
        shared.update([&](Counters& counters) { counters.join_ms = milliseconds_since(began); });
        const bool has_manifest = cache && !shared.is_cancelled;
        const Requests requests = has_manifest ? finished_requests() : Requests();
        if (has_manifest && options.cache.write) {
            save([&] { cache->save_records(requests); });
            save([&] { cache->save_manifest(requests); });
            save([&] { cache->trim(requests); });
        }
        shared.is_cancelled = true;
        shared.update([&](Counters& counters) {
            counters.learned =
                std::ranges::count_if(requests, [](const Request* one) { return one->source != nullptr; });
            counters.synchronous = !scheduler.has_workers();
        });
    }

    const Clock::time_point start = Clock::now();
    const SearchPath files;
    const std::string level;
    const Options options;
    /// Made now, so that no step of saving is skipped for want of memory before it starts.
    const std::string cache_name = platform::to_utf8(options.cache.folder);
    const detail::AnyOwner opener{AssetKind{"file"}};  ///< Of the files that open() reads.
    SharedCounters shared;
    std::optional<LevelCache> cache;

    mutable std::mutex mutex;
    std::list<detail::AnyOwner> owners;
    std::deque<detail::Task> tasks;
    std::unordered_map<TaskKey, detail::Task*, TaskHash> tasks_by_key;
    TextMap<std::shared_ptr<SourceFile>> sources;  ///< Until it is published.
    std::atomic<std::size_t> requested = 0;
    std::atomic<std::size_t> loaded = 0;
    bool is_published = false;
    bool is_closed = false;

    Scheduler scheduler{options.jobs};
    Prefetcher prefetcher{scheduler, shared, options};
    std::thread writer;
    Warnings damage;
    std::optional<Error> save_error;
};

void detail::Task::run() noexcept {
    try {
        const Result<void> outcome = catch_all(name, [this] { make(); });
        if (outcome) return;
        asset = nullptr;
        wants_record = false;
        error = outcome.error();
    } catch (const std::bad_alloc&) {
        asset = nullptr;  // `error` already says so, since saying it now would need memory.
        wants_record = false;
    }
}

void detail::Task::make() {
    const Clock::time_point began = Clock::now();
    state.stop_if_cancelled();
    source = state.shared_source(name);
    for (const std::string& other : owner.kind.other_files)
        other_sources.push_back(state.shared_source(other));
    const bool is_hit = state.cache && state.cache->restore(*this);
    if (!is_hit) {
        asset = unwrap(catch_all(location(file()), [&] { return unwrap(owner.parse(*this)); }));
        wants_record = state.cache && owner.check && !is_damaged &&
                       (!owner.worth_caching || owner.worth_caching(asset.get()));
    }
    if (owner.part) {
        if (wants_record && state.options.cache.write) whole = asset;
        asset = owner.part(asset.get());
    }
    ++state.loaded;
    state.shared.update([&](Counters& counters) {
        Counters::Kind& kind = counters.kinds[owner.kind.name];
        kind = {kind.assets + 1, kind.hits + (is_hit ? 1 : 0), kind.work_ms + milliseconds_since(began)};
        counters.hits += is_hit ? 1 : 0;
        counters.misses += wants_record ? 1 : 0;
    });
}

Result<Blob> detail::Task::read() {
    return guarded(name, [&] {
        Blob content = state.read(id, *source, is_damaged);
        source->on_read(content.bytes());
        return content;
    });
}

std::string detail::Task::ask(std::string_view question) {
    if (const auto known = answers.find(question); known != answers.end()) return known->second;
    inputs.push_back({std::string(question), owner.answer(question)});
    return answers[inputs.back().question] = inputs.back().answer;
}

Result<Generation> Generation::begin(SearchPath files, std::string_view level, Options options) {
    return guarded({}, [&] {
        check_budgets(options.budgets);
        read_settings(options.settings);
        return Generation(std::make_unique<State>(std::move(files), level, std::move(options)));
    });
}

Generation::Generation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Generation::Generation(Generation&& other) noexcept = default;
Generation& Generation::operator=(Generation&& other) noexcept = default;
Generation::~Generation() = default;

const SearchPath& Generation::files() const& {
    return state_->files;
}

const std::string& Generation::level() const& {
    return state_->level;
}

const Options& Generation::options() const& {
    return state_->options;
}

const detail::AnyOwner* Generation::enlist_any(detail::AnyOwner owner) {
    const std::scoped_lock lock(state_->mutex);
    return &state_->owners.emplace_back(std::move(owner));
}

detail::Task* Generation::request_any(const detail::AnyOwner& owner, std::string_view name) {
    const std::scoped_lock lock(state_->mutex);
    const auto [task, is_new] = state_->add_task(owner, name);
    if (is_new) {
        ++state_->requested;
        state_->scheduler.submit(task, std::min(owner.kind.priority, Priority::normal));
    }
    return &task;
}

Result<detail::AnyAsset> Generation::get_any(detail::Task& task) {
    state_->scheduler.finish(task);
    if (options().progress) {
        const std::size_t loaded = state_->loaded;  // First, so that it is not the greater.
        const Result<void> told = guarded(level(), [&] { options().progress(loaded, state_->requested); });
        if (!told) {
            cancel();
            return tl::unexpected(told.error());
        }
    }
    if (task.asset) return task.asset;
    Error error = task.error;
    if (error.detail == Code::out_of_memory) error.message = "out of memory";
    return tl::unexpected(std::move(error));
}

Result<Blob> Generation::open(std::string_view name) {
    return guarded(name, [&] {
        State& state = *state_;
        state.stop_if_cancelled();
        std::shared_ptr<SourceFile> source = state.find_source(name);
        bool is_damaged = false;
        Blob content = state.read(asset_id(state.opener.kind, name), *source, is_damaged);
        const std::scoped_lock lock(state.mutex);
        detail::Task& task = state.add_task(state.opener, name).first;
        task.source = std::move(source);
        state.scheduler.withdraw(task);
        return content;
    });
}

Result<void> Generation::publish() {
    return guarded(level(), [&] {
        State& state = *state_;
        for (std::size_t i = 0;; ++i) {
            std::unique_lock lock(state.mutex);
            if (state.is_published) fail(ErrorCode::invalid_argument, {}, "the level is already published");
            if (i == state.tasks.size()) break;
            detail::Task& task = state.tasks[i];
            lock.unlock();
            if (!state.scheduler.is_done(task)) static_cast<void>(get_any(task));
        }
        state.stop_if_cancelled();
        const double loaded_ms = milliseconds_since(state.start);
        Requests requests = state.finished_requests();
        adopt_all(requests, [&] { state.stop_if_cancelled(); });
        {
            const std::scoped_lock lock(state.mutex);
            state.is_published = true;
        }
        state.shared.update([&](Counters& counters) {
            counters.ready_ms = milliseconds_since(state.start);
            counters.load_ms = loaded_ms - counters.admit_ms;
            counters.adopt_ms = counters.ready_ms - loaded_ms;
        });
        state.start_writer(std::move(requests));
    });
}

std::string Generation::digest() const {
    Requests requests = state_->finished_requests();
    std::erase_if(requests, [](const Request* request) { return !request->asset; });
    std::vector<Hash128> hashes(requests.size());
    const bool is_quick = std::ranges::count(requests, nullptr, &Request::record) == 0;
    parallel_for(requests.size(), is_quick ? 1 : options().jobs,
                 [&](std::size_t i) { hashes[i] = hash_of_asset(*requests[i]); });
    std::ranges::sort(hashes);
    const Hash128 digest = fast_hash(
        Bytes(reinterpret_cast<const std::uint8_t*>(hashes.data()), hashes.size() * sizeof(Hash128)));
    return fmt::format("{:016x}{:016x}", digest[1], digest[0]);
}

Counters Generation::counters() const {
    return state_->shared.snapshot();
}

Explanation Generation::explain() const {
    return state_->cache ? state_->cache->explain(state_->finished_requests()) : Explanation();
}

void Generation::cancel() {
    state_->shared.is_cancelled = true;
}

LoadStats Generation::close() {
    state_->close();
    LoadStats stats{counters(), state_->damage};
    if (const std::optional<Error>& error = state_->save_error)
        stats.warnings.push_back(
            {error->place, error->message + "; the level is not cached", Code::not_cached, level()});
    return stats;
}

}  // namespace urtext::level
