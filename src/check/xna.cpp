#include "check/inspector.hpp"
#include "core/failure.hpp"
#include "core/typed_text.hpp"
#include "urtext/xna/content_manager.hpp"

namespace urtext::check {
namespace {

class XnaInspector : public Inspector {
public:
    explicit XnaInspector(const Scope& scope) : scope_(scope) {}

    bool reads(const formats::Format& format) const override {
        using namespace formats;
        return std::ranges::count(std::array{&xna_asset, &xna_effect, &xna_wave_bank, &xna_sound_bank,
                                             &xna_audio_settings, &image_png, &image_dds},
                                  &format) > 0;
    }

    void inspect(const FoundFile& file, const Target& target, Outcome& outcome) const override {
        if (formats::format_by_extension(file.name) != &formats::xna_asset)
            return parse_whole(target, outcome);
        const std::string name = std::filesystem::path(file.name).replace_extension();
        const xna::Asset asset =
            unwrap(xna::parse_content_file(target.content, target.name, {name, target.types}));
        std::ranges::transform(asset.warnings, std::back_inserter(outcome.findings), flawed);
        for (const auto& reference : asset.references) {
            const std::optional<FoundFile> found = xna::find_asset(scope_.files, reference->name);
            if (!found) {
                outcome.findings.push_back(lacking(file, {"asset", reference->name}));
            } else if (found->member == nullptr && !found->name.starts_with(reference->name)) {
                outcome.findings.push_back(
                    {Kind::letter_case, Severity::warning, Place{target.name},
                     fmt::format("it refers to {}, but the file is {}, which on Linux is another name",
                                 quote(reference->name), quote(found->name)),
                     "spell the file as it is asked for"});
            }
        }
    }

    void inspect_game(Outcome& /*outcome*/) const override {}

private:
    const Scope& scope_;
};

}  // namespace

std::unique_ptr<Inspector> xna_inspector(const Scope& scope) {
    return std::make_unique<XnaInspector>(scope);
}

}  // namespace urtext::check
