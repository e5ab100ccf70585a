// A format as docs/architecture.md says to add one. After the word TOY, each word is the name of another
// file.
#include "formats/format.hpp"
#include "urtext/core/text.hpp"

namespace urtext::formats {
namespace {

struct ToyFile : Document {
    using Document::Document;

    Record summary() override { return {{"parts", names.size()}}; }

    std::optional<std::vector<Dependency>> dependencies() override {
        std::vector<Dependency> needs;
        needs.reserve(names.size());
        for (const std::string& name : names) {
            needs.push_back({.kind = "part",
                             .name = name,
                             .file = placed().game.files().find_if_any(name),
                             .loose_name = name,
                             .is_followed = false});
        }
        return needs;
    }

    scene::Scene scene(const SceneOptions& /*options*/) override {
        scene::Scene made;
        for (const std::string& name : names) made.nodes.push_back({.name = name});
        return made;
    }

    static std::vector<std::string> parse(std::string_view text) {
        const std::vector<std::string_view> words = split_words(text);
        if (words.empty() || words[0] != "TOY") malformed(at_line(1), "expected TOY");
        return {words.begin() + 1, words.end()};
    }

    const std::vector<std::string> names = parse(target.content.text());
};

bool is_toy(std::string_view content) {
    return content.starts_with("TOY");
}

}  // namespace

extern const Format toy{"toy", ".toy", "quake3", Category::model, is_toy, open_as<ToyFile>};

}  // namespace urtext::formats
