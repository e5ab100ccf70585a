#include "files/names.hpp"

#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

// The length of the glob's first item if that matches `c`, else 0.
std::size_t match_item(std::string_view glob, char c) {
    if (glob[0] == '?') return 1;
    const bool negated = glob.starts_with("[!") || glob.starts_with("[^");
    const std::size_t first = negated ? 2 : 1;
    const std::size_t close = glob[0] == '[' ? glob.find(']', first + 1) : std::string_view::npos;
    if (close == std::string_view::npos) return glob[0] == c ? 1 : 0;

    bool listed = false;
    for (std::size_t i = first; i < close; ++i) {
        const auto low = static_cast<signed char>(glob[i]);
        if (i + 2 < close && glob[i + 1] == '-') i += 2;
        listed = listed || (static_cast<signed char>(c) >= low &&
                            static_cast<signed char>(c) <= static_cast<signed char>(glob[i]));
    }
    return listed != negated ? close + 1 : 0;
}

// Going back to the last star only is enough, and keeps the time within the product of the lengths.
bool matches_whole(std::string_view glob, std::string_view name) {
    std::size_t in_glob = 0;
    std::size_t in_name = 0;
    std::size_t after_star = std::string_view::npos;
    std::size_t star_reach = 0;
    while (in_name < name.size()) {
        if (in_glob < glob.size() && glob[in_glob] == '*') {
            after_star = ++in_glob;
            star_reach = in_name;
        } else if (const std::size_t used =
                       in_glob < glob.size() ? match_item(glob.substr(in_glob), name[in_name]) : 0;
                   used > 0) {
            in_glob += used;
            ++in_name;
        } else if (after_star != std::string_view::npos) {
            in_glob = after_star;
            in_name = ++star_reach;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', in_glob) == std::string_view::npos;
}

}  // namespace

std::string fold_name(std::string_view name) {
    std::string folded(name);
    for (char& c : folded) c = fold_character(c);
    return folded;
}

bool is_safe_name(std::string_view name) {
    constexpr auto absent = std::string_view::npos;
    return name.find("..") == absent && name.find("::") == absent && name.find('\0') == absent;
}

std::vector<std::string_view> parts_of(std::string_view name) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
        end = std::min(name.find('/', start), name.size());
        if (end > start) parts.push_back(name.substr(start, end - start));
    }
    return parts;
}

std::string with_extension(std::string_view name, std::string_view extension) {
    name.remove_suffix(last_part_of(name).size() - stem_of(name).size());
    return std::string(name).append(extension);
}

bool has_extension_among(std::string_view name, std::string_view extensions) {
    return std::ranges::any_of(split_words(extensions), [&](std::string_view extension) {
        return ends_without_case(name, extension);
    });
}

bool is_litter(std::string_view name) {
    const std::string folded = '/' + fold_name(name);
    const std::string_view last = last_part_of(folded);
    return last.starts_with("._") || last == ".ds_store" || last == "thumbs.db" ||
           folded.find("/__macosx/") != std::string::npos;
}

bool is_spelled_as_path(std::string_view word) {
    const std::filesystem::path path = platform::to_path(word);
    const std::string slashed = platform::to_utf8(path);
    return path.has_root_path() || slashed.starts_with("./") || slashed.starts_with("../");
}

bool matches_glob(std::string_view glob, std::string_view name) {
    // Compared literally too, so that a name with brackets finds itself.
    if (name.starts_with(glob) &&
        (name.size() == glob.size() || name[glob.size()] == '/' || glob.empty() || glob.ends_with('/'))) {
        return true;
    }
    return matches_whole(glob, name);
}

}  // namespace urtext
