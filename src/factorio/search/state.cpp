// The file of a SearchState; docs/factorio-search.md has its format. Lines are only ever added, and each says
// that all seeds up to its own are done, so any number of whole lines from the start is a true state.
#include <fmt/ranges.h>

#include "core/c_numbers.hpp"
#include "factorio/search/seed_list.hpp"
#include "files/descriptor.hpp"
#include "urtext/core/text.hpp"
#include "urtext/files/disk.hpp"

namespace urtext::factorio {

class SearchState::File {
public:
    File(const Search& search, const std::string& identity)
        : path_(search.state),
          seeds_(search),
          value_count_(search.conditions.size()),
          header_(fmt::format("{}{} {}\n", signature, format_version, identity)) {
        if (!file_written_by(path_))
            fail(ErrorCode::invalid_argument, {}, "a search's state needs a plain file");
        std::error_code error;
        const std::uint64_t size = platform::status_of(path_, error).size;
        const std::size_t sound = error ? 0 : read([&](const SeedResult& result) {
            advance(tried_, result);
            return true;
        });
        error.clear();
        if (sound < size) std::filesystem::resize_file(path_, sound, error);
        if (!error && path_.has_parent_path())
            std::filesystem::create_directories(path_.parent_path(), error);
        if (!error) file_ = platform::File(path_, platform::File::Mode::append, error);
        check_system(error, path_, "write");
        if (sound == 0) write(header_);
    }

    std::uint64_t tried() const { return tried_; }

    void replay(const std::function<bool(const SeedResult&)>& sink) const {
        std::uint64_t seen = 0;
        read([&](const SeedResult& result) {
            const std::uint64_t before = seen;
            advance(seen, result);
            return seen <= tried_ && (seen == before || !result.is_hit || sink(result));
        });
    }

    void add(std::span<const SeedResult> results) {
        std::string lines;
        std::uint64_t reached = tried_;
        for (const SeedResult& result : results) {
            if (!is_valid(result) || *seeds_.index_of(result.seed) < reached)
                fail(ErrorCode::invalid_argument, {},
                     "seed {} with {} values: expected one of the search's seeds that is not yet done, and "
                     "for a hit {}",
                     result.seed, result.measured.size(), value_count_);
            advance(reached, result);
            lines += result.is_hit ? fmt::format("hit {} {}\n", result.seed, fmt::join(result.measured, " "))
                                   : fmt::format("tried {}\n", result.seed);
        }
        if (!lines.empty()) write(lines);
        tried_ = reached;
    }

private:
    static constexpr std::string_view signature = "urtext-search ";
    static constexpr int format_version = 1;

    bool is_valid(const SeedResult& result) const {
        return seeds_.index_of(result.seed) && result.measured.size() == (result.is_hit ? value_count_ : 0);
    }

    // Two runs of one search may share the file. A line of the one that lags then tells nothing new.
    void advance(std::uint64_t& done, const SeedResult& result) const {
        done = std::max(done, *seeds_.index_of(result.seed) + 1);
    }

    std::optional<SeedResult> parsed(std::string_view line) const {
        const std::vector<std::string_view> words = split_words(line);
        if (words.size() < 2 || (words[0] != "hit" && words[0] != "tried")) return std::nullopt;
        const std::int64_t seed = parse_integer(words[1]).value_or(-1);
        if (seed < 0 || seed > UINT32_MAX) return std::nullopt;
        SeedResult result{static_cast<std::uint32_t>(seed), words[0] == "hit"};
        for (const std::string_view word : std::span(words).subspan(2)) {
            const std::optional<double> value = parse_double(word);
            if (!value) return std::nullopt;
            result.measured.push_back(*value);
        }
        return is_valid(result) ? std::optional(result) : std::nullopt;
    }

    [[noreturn]] static void refuse(std::string_view text) {
        if (!text.starts_with(signature))
            fail(ErrorCode::invalid_argument, {}, "it is not the state of a search");
        if (!text.starts_with(fmt::format("{}{} ", signature, format_version)))
            fail(ErrorCode::unsupported, {}, "it is a search's state in a format other than version {}",
                 format_version);
        fail(ErrorCode::invalid_argument, {},
             "it is the state of a search with other seeds, conditions, settings or definitions, or by "
             "another "
             "version of Urtext; remove it, or name another file");
    }

    /// Visits the lines up to the first that is cut or damaged, and gives the size of what comes before it.
    std::size_t read(const std::function<bool(const SeedResult&)>& visit) const {
        const Blob content = unwrap(read_file(path_));
        const std::string_view text = content.text();
        if (text.size() < header_.size() && header_.starts_with(text)) return 0;
        if (!text.starts_with(header_)) refuse(text);
        std::size_t start = header_.size();
        for (std::size_t end = 0; (end = text.find('\n', start)) != std::string_view::npos; start = end + 1) {
            const std::optional<SeedResult> result = parsed(text.substr(start, end - start));
            if (!result || !visit(*result)) break;
        }
        return start;
    }

    void write(std::string_view text) const { check_system(file_.write(as_bytes(text)), path_, "write"); }

    std::filesystem::path path_;
    SeedList seeds_;
    std::size_t value_count_;
    std::string header_;
    platform::File file_;
    std::uint64_t tried_ = 0;
};

Result<SearchState> SearchState::open(const Definitions& definitions, const Settings& settings,
                                      const Search& search) {
    return guarded(platform::to_utf8(search.state), [&] {
        if (search.state.empty())
            fail(ErrorCode::invalid_argument, {}, "the search names no file for its state");
        return SearchState(std::make_shared<File>(search, search_identity(definitions, settings, search)));
    });
}

std::uint64_t SearchState::tried() const {
    return file_->tried();
}

Result<void> SearchState::replay(const std::function<bool(const SeedResult&)>& sink) const {
    return guarded({}, [&] { file_->replay(sink); });
}

Result<void> SearchState::add(std::span<const SeedResult> results) {
    return guarded({}, [&] { file_->add(results); });
}

}  // namespace urtext::factorio
