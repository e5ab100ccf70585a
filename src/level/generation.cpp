#include "urtext/level/generation.hpp"

#include "core/jobs.hpp"
#include "files/names.hpp"
#include "level/generation_state.hpp"
#include "level/record.hpp"

namespace urtext::level {
namespace {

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

// From the asset itself, and never from its record's checksum, so that it would tell of a wrong restoration.
Hash128 hash_of_asset(const Use& use) {
    RecordWriter record;
    record.put(use.owner.kind.name);
    const std::string name = fold_name(use.name);
    record.put(name);
    use.owner.save(use.asset.get(), record);
    return fast_hash(record.pieces());
}

}  // namespace

Result<Generation> Generation::begin(SearchPath files, std::string_view level, Options options) {
    return guarded({}, [&] {
        check_budgets(options.budgets);
        return Generation(std::make_unique<State>(std::move(files), level, std::move(options)));
    });
}

Generation::Generation(std::unique_ptr<State> state) : state_(std::move(state)) {}
Generation::Generation(Generation&& other) noexcept = default;
Generation& Generation::operator=(Generation&& other) noexcept = default;
Generation::~Generation() = default;

const SearchPath& Generation::files() const {
    return state_->files;
}

const std::string& Generation::level() const {
    return state_->level;
}

const Options& Generation::options() const {
    return state_->options;
}

const detail::AnyOwner* Generation::enlist_any(detail::AnyOwner owner) {
    return state_->enlist(std::move(owner));
}

detail::Task* Generation::request_any(const detail::AnyOwner& owner, std::string_view name) {
    return state_->request(owner, name);
}

Result<detail::AnyAsset> Generation::get_any(detail::Task& task) {
    return state_->get(task);
}

Result<Blob> Generation::open(std::string_view name) {
    return guarded(name, [&] { return state_->open(name); });
}

Result<void> Generation::publish() {
    return guarded(level(), [&] { state_->publish(); });
}

std::string Generation::digest() const {
    std::vector<const Use*> uses = state_->finished_uses();
    std::erase_if(uses, [](const Use* use) { return !use->asset; });
    std::vector<Hash128> hashes(uses.size());
    parallel_for(uses.size(), options().jobs, [&](std::size_t i) { hashes[i] = hash_of_asset(*uses[i]); });
    std::ranges::sort(hashes);
    const Hash128 digest = fast_hash(
        Bytes(reinterpret_cast<const std::uint8_t*>(hashes.data()), hashes.size() * sizeof(Hash128)));
    return fmt::format("{:016x}{:016x}", digest[1], digest[0]);
}

Counters Generation::counters() const {
    return state_->ledger.counters();
}

void Generation::cancel() {
    state_->ledger.is_cancelled = true;
}

LoadStats Generation::close() {
    return state_->close();
}

}  // namespace urtext::level
