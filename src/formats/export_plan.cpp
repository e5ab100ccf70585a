#include <map>

#include "core/ascii.hpp"
#include "files/names.hpp"
#include "formats/engine.hpp"
#include "platform/platform.hpp"

namespace urtext {
namespace {

bool is_image(std::string_view name) {
    const formats::Format* const format = formats::format_by_extension(name);
    return format != nullptr && format->category == formats::Category::image;
}

bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    std::error_code absent;
    const std::filesystem::path way = std::filesystem::relative(path, folder, absent);
    return !way.empty() && *way.begin() != "..";
}

bool is_loose_png(const FoundFile& file) {
    return file.member == nullptr && ends_without_case(file.name, ".png");
}

bool is_earlier_result(const FoundFile& file, const std::filesystem::path& output) {
    return is_loose_png(file) && !output.empty() &&
           lies_within(output, platform::to_path(file.source->name())) &&
           lies_within(platform::to_path(location(file)), output);
}

void add_jobs(const Game& game, const Resolved& target, const std::filesystem::path& output,
              ExportPlan& plan) {
    if (target.kind == Resolved::Kind::file)
        return plan.jobs.push_back(
            {game, target, platform::to_utf8(platform::to_path(target.word).filename())});
    if (!target.definition.empty()) return plan.jobs.push_back({game, target, target.definition});
    if (target.kind == Resolved::Kind::folder) {
        const Game folder = unwrap(Game::mount(std::array{platform::to_path(target.word)}, game.options()));
        std::ranges::move(folder.warnings(), std::back_inserter(plan.warnings));
        Listing files = folder.files().list();
        std::erase_if(files, is_loose_png);
        formats::keep_files(files, ResolveOptions::Patterns::exportable);
        if (files.empty() && files.warnings.empty())
            fail(ErrorCode::not_found, {}, "the folder holds nothing that can be exported");
        return add_jobs(folder, {Resolved::Kind::pattern, "*", std::move(files)}, output, plan);
    }
    for (const FoundFile& file : target.files) {
        if (target.kind == Resolved::Kind::name || !is_earlier_result(file, output))
            plan.jobs.push_back(
                {game, Resolved{Resolved::Kind::name, file.name, Listing{{file}}}, file.name});
    }
    std::ranges::copy(target.files.warnings, std::back_inserter(plan.warnings));
}

// A stem keeps its extension only where another would otherwise be the same: Tests.xsb and Tests.xwb. A model
// and the image of its name give different kinds of file.
void shorten_stems(std::vector<ExportJob>& jobs) {
    const auto key = [](const ExportJob& job) {
        return std::pair(with_extension(job.name, ""), is_image(job.name));
    };
    std::map<std::pair<std::string, bool>, int> uses;
    std::set<std::string> names;
    for (const ExportJob& job : jobs) {
        ++uses[key(job)];
        if (!names.insert(job.name).second)
            fail(ErrorCode::invalid_argument, {},
                 "two targets are named {}; export them into different folders", job.name);
    }
    for (ExportJob& job : jobs)
        job.stem = uses[key(job)] == 1 && !names.contains(key(job).first) ? key(job).first : job.name;
}

}  // namespace

Result<ExportPlan> plan_export(const Game& game, std::span<const Resolved> targets,
                               const std::filesystem::path& output) {
    return guarded({}, [&] {
        ExportPlan plan;
        for (const Resolved& target : targets) {
            const Result<void> added = guarded(target.word, [&] { add_jobs(game, target, output, plan); });
            if (!added) plan.failures.push_back(added.error());
        }
        // So that an image is the one that gives way, where it lies beside an asset that was made from it.
        const auto is_for_image = [](const ExportJob& job) { return is_image(job.name); };
        std::vector<ExportJob> images;
        std::ranges::copy_if(plan.jobs, std::back_inserter(images), is_for_image);
        std::erase_if(plan.jobs, is_for_image);
        std::ranges::move(images, std::back_inserter(plan.jobs));
        shorten_stems(plan.jobs);
        return plan;
    });
}

}  // namespace urtext
