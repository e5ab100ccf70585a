#include "urtext/formats/module.hpp"

#include "core/failure.hpp"
#include "platform/platform.hpp"

namespace urtext {
namespace {

// One from anywhere else may be another module's.
Result<Target> open_symbols_beside(const Target& module) {
    const Game& game = module.game;
    if (module.name_in_game.empty())
        return game.open_file(platform::to_path(module.name).replace_extension(".map"));
    return game.find(module.name_in_game)
        .and_then([&](const FoundFile& file) { return game.files().find_beside(file, ".map"); })
        .and_then([&](const FoundFile& file) { return game.open(file); });
}

}  // namespace

Result<OpenedModule> open_module(const Target& file, const std::optional<Target>& map) {
    return guarded(file.name, [&] {
        OpenedModule opened{unwrap(quake3::parse_qvm(file.content.bytes(), file.name))};
        const Result<Target> names = map ? Result<Target>(*map) : open_symbols_beside(file);
        if (!names && names.error().code == ErrorCode::not_found) return opened;
        Result<quake3::Symbols> parsed = names.and_then([&](const Target& text) {
            return quake3::parse_symbols(text.content.text(), opened.module, text.name);
        });
        if (parsed || map || parsed.error().code == ErrorCode::limit) {
            opened.symbols = unwrap(std::move(parsed));
        } else {
            opened.warnings.push_back({parsed.error().place,
                                       parsed.error().message + "; going on without symbols",
                                       Code::broken_file});
        }
        return opened;
    });
}

}  // namespace urtext
