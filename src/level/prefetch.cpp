#include "level/prefetch.hpp"

#include <numeric>

#include "core/failure.hpp"
#include "core/reader.hpp"
#include "core/sizes.hpp"

namespace urtext::level {
namespace {

enum class Frame { more_follow, last, bad };

Frame next_wave_frame(Reader& in) {
    if (in.offset() == 0) {
        in.take(4, "signature");
        if (const std::size_t size = in.read<std::uint32_t>("size"); size != in.remaining())
            return Frame::bad;
        in.take(4, "form");
    }
    in.take(4, "chunk's name");
    const std::size_t size = in.take(in.read<std::uint32_t>("chunk's size"), "chunk").size();
    // Many programs leave out the padding of the last chunk.
    in.take(std::min(size % 2, in.remaining()), "padding");
    return in.remaining() == 0 ? Frame::last : Frame::more_follow;
}

Frame next_ogg_frame(Reader& in) {
    if (as_text(in.take(26, "page's header")).substr(0, 5) != std::string_view("OggS\0", 5))
        return Frame::bad;
    const Bytes sizes = in.take(in.read<std::uint8_t>("number of segments"), "segments' sizes");
    in.take(std::reduce(sizes.begin(), sizes.end(), std::size_t{0}), "segments");
    return in.remaining() == 0 ? Frame::last : Frame::more_follow;
}

Frame next_png_frame(Reader& in) {
    if (in.offset() == 0) in.take(8, "signature");
    const std::uint64_t size = in.read_big_endian<std::uint32_t>("chunk's size");
    return as_text(in.take(size + 8, "chunk")).starts_with("IEND") ? Frame::last : Frame::more_follow;
}

// Coded data has no length, and runs up to the next marker. It counts as a frame in pieces of up to this
// size.
constexpr std::size_t jpeg_piece_bytes = 4096;

class JpegFrames {
public:
    Frame operator()(Reader& in) {
        const std::string_view piece = as_text(in.rest()).substr(0, jpeg_piece_bytes);
        if (is_in_scan_ && !piece.empty() && piece[0] != '\xff') {
            in.take(std::min(piece.find('\xff'), piece.size()), "coded data");
            return Frame::more_follow;
        }
        if (in.read<std::uint8_t>("marker") != 0xff) return Frame::bad;
        if (as_text(in.rest()).starts_with('\xff')) return Frame::more_follow;
        const auto marker = in.read<std::uint8_t>("marker");
        if (marker == 0xd9) return Frame::last;
        if (marker == 0) return is_in_scan_ ? Frame::more_follow : Frame::bad;
        if (marker == 1 || (marker >= 0xd0 && marker <= 0xd8)) return Frame::more_follow;
        const std::size_t size = in.read_big_endian<std::uint16_t>("segment's size");
        if (size < 2) return Frame::bad;
        in.take(size - 2, "segment");
        is_in_scan_ = marker == 0xda;
        return Frame::more_follow;
    }

private:
    bool is_in_scan_ = false;
};

std::function<Frame(Reader&)> frames_of(std::string_view content) {
    if (content.size() >= 12 && content.starts_with("RIFF") && content.substr(8, 4) == "WAVE")
        return next_wave_frame;
    if (content.starts_with("OggS")) return next_ogg_frame;
    if (content.starts_with("\x89PNG\r\n\x1a\n")) return next_png_frame;
    if (content.starts_with("\xff\xd8\xff")) return JpegFrames();
    return {};
}

}  // namespace

bool is_well_framed(Bytes content, std::size_t chunk_bytes, const std::function<bool()>& goes_on) {
    const std::function<Frame(Reader&)> next_frame = frames_of(as_text(content));
    const auto walk = [&] {
        Reader in(content);
        for (std::uint64_t asked_at = 0;;) {
            if (const Frame frame = next_frame(in); frame != Frame::more_follow)
                return frame == Frame::last && in.remaining() == 0;
            if (in.offset() - asked_at < chunk_bytes) continue;
            asked_at = in.offset();
            if (!goes_on()) return false;
        }
    };
    return !next_frame || guarded({}, walk).value_or(false);
}

void Prefetcher::start(const SearchPath& files, const std::vector<const ManifestEntry*>& entries) {
    for (const ManifestEntry* const entry : entries) admit(files, *entry);
    for (Item& item : items_) scheduler_.submit_spare(item);
    if (scheduler_.has_workers()) return;
    for (Item& item : items_) scheduler_.finish(item);
}

void Prefetcher::admit(const SearchPath& files, const ManifestEntry& entry) {
    const Budgets& budgets = options_.budgets;
    const std::uint64_t size = entry.size;
    if (size == 0) return;
    if (items_.size() == budgets.entries || size > budgets.file_bytes ||
        admitted_bytes_ + size > budgets.staging_bytes)
        return counters_.count(&Counters::over_budget);

    std::optional<FoundFile> file = files.find_if_any(entry.name);
    if (!file) return counters_.count(&Counters::rejected);
    if (items_by_name_.contains(file->name)) return;
    // A loose file that has not settled could change again unseen.
    const SourceFile source(std::move(*file), options_.cache);
    if (source.file().size != size ||
        (source.file().member == nullptr && (source.stamp() != entry.stamp || !source.is_settled())))
        return counters_.count(&Counters::rejected);
    items_by_name_[source.file().name] = &items_.emplace_back(*this, entry.id, source);
    admitted_bytes_ += size;
    counters_.count(&Counters::admitted);
}

// A large loose file is mapped, and comes from the disk only when its pages are touched.
void Prefetcher::touch_pages(Bytes content) const {
    constexpr std::size_t page = 4096;
    const volatile std::uint8_t* const bytes = content.data();
    for (std::size_t at = 0; at < content.size(); at += page) {
        if (at % options_.budgets.read_chunk_bytes < page && !goes_on())
            fail(ErrorCode::cancelled, {}, "cancelled");
        [[maybe_unused]] const std::uint8_t byte = bytes[at];
    }
}

void Prefetcher::keep(Item& item, Blob content) {
    const std::scoped_lock lock(mutex_);
    if (result_bytes_ + content.size() > options_.budgets.result_bytes)
        return counters_.count(&Counters::decodes_over_budget);
    result_bytes_ += content.size();
    counters_.update([&](Counters& counters) {
        ++counters.decoded;
        counters.bytes_decoded += content.size();
        counters.peak_result_bytes = std::max(counters.peak_result_bytes, result_bytes_);
    });
    item.content = std::move(content);
}

void Prefetcher::prefetch(Item& item) noexcept {
    if (!goes_on()) return counters_.count(&Counters::cancelled);
    counters_.update([&](Counters& counters) {
        staging_bytes_ += item.file.size;
        counters.peak_staging_bytes = std::max(counters.peak_staging_bytes, staging_bytes_);
    });
    try {
        Blob content = unwrap(read_file(item.file));
        if (!item.file.member) touch_pages(content.bytes());
        counters_.count_reading(item.file);
        counters_.count(&Counters::replayed);
        counters_.count(&Counters::decodes_started);
        const std::size_t chunk = to_size(options_.budgets.check_chunk_bytes);
        if (is_well_framed(content.bytes(), chunk, [this] { return goes_on(); }) && goes_on()) {
            keep(item, std::move(content));
        } else {
            counters_.count(goes_on() ? &Counters::decodes_failed : &Counters::decodes_cancelled);
        }
    } catch (const std::exception&) {
        counters_.count(goes_on() ? &Counters::failed : &Counters::cancelled);
    }
    counters_.update([&](Counters& /*counters*/) { staging_bytes_ -= item.file.size; });
}

std::optional<Blob> Prefetcher::acquire(const Hash128& id, const SourceFile& source) {
    const auto found = items_by_name_.find(source.file().name);
    if (found == items_by_name_.end() || found->second->id != id) return std::nullopt;
    Item& item = *found->second;
    if (scheduler_.withdraw(item)) counters_.count(&Counters::taken_over);

    const std::scoped_lock lock(mutex_);
    std::optional<Blob> content = std::exchange(item.content, std::nullopt);
    if (!content) return std::nullopt;
    result_bytes_ -= content->size();
    // The stamp was taken before the read, so an equal one now shows that the bytes are current.
    const bool is_same = source.file().source == item.file.source &&
                         source.file().member == item.file.member && source.stamp() == item.stamp;
    counters_.count(is_same ? &Counters::acquired : &Counters::rejected);
    return is_same ? content : std::nullopt;
}

void Prefetcher::stop() {
    is_stopping_ = true;
    for (Item& item : items_) {
        if (scheduler_.withdraw(item)) counters_.count(&Counters::cancelled);
        const std::scoped_lock lock(mutex_);
        item.content.reset();
    }
}

}  // namespace urtext::level
