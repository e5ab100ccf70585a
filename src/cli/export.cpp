#include "urtext/formats/export.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "cli/export_plan.hpp"
#include "cli/extension.hpp"
#include "urtext/core/jobs.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

struct ExportArguments : Common {
    std::vector<std::string> targets;
    bool unpremultiply = false;
    SceneOptions scene;
};

struct Written {
    std::string source;
    std::vector<std::string> paths;
    Warnings warnings;
    std::vector<Error> failures;
};

// Where the output names one file, its extension; otherwise it is a folder.
std::string extension_asked_for(const std::string& output) {
    const std::string extension = extension_of(output);
    constexpr std::array known{".png", ".exr", ".wav", ".json", ".fxb", ".glb"};
    return std::ranges::count(known, extension) > 0 ? extension : "";
}

class ExportWriter {
public:
    ExportWriter(const ExportArguments& arguments, const ExportPlan& plan)
        : arguments_(arguments),
          plan_(plan),
          options_{extension_asked_for(arguments.output), arguments.unpremultiply, arguments.scene} {
        options_.scene.jobs = plan.jobs.size() > 1 ? 1 : arguments.jobs;
        if (!options_.extension.empty() && !plan.is_one_file)
            throw UsageError(fmt::format("-o {} names one file, but there may be several; name a folder",
                                         arguments.output));
    }

    Written run(const ExportJob& job) const {
        Written written;
        Result<Export> made = job.open().and_then([&](const Target& target) {
            written.source = target.name;
            return export_target(target, options_);
        });
        if (!made && made.error().code == ErrorCode::invalid_argument && plan_.is_one_file)
            throw UsageError(describe(made.error()));
        if (!made) return {.failures = {made.error()}};
        written.warnings = std::move(made->warnings);
        written.failures = std::move(made->failures);
        for (const ExportedFile& file : made->files) {
            const Result<void> outcome =
                path_for(job, file, made->files.size()).and_then([&](const fs::path& path) {
                    return refuse_original(path, written.source)
                        .and_then([&] { return write_file(path, file.content.bytes()); })
                        .map([&] { written.paths.push_back(path); });
                });
            if (!outcome) written.failures.push_back(outcome.error());
        }
        return written;
    }

private:
    Result<fs::path> path_for(const ExportJob& job, const ExportedFile& file, std::size_t file_count) const {
        if (options_.extension.empty()) return path_inside(arguments_.output, job.stem + file.suffix);
        return file_count == 1 ? fs::path(arguments_.output)
                               : fs::path(arguments_.output).replace_extension().concat(file.suffix);
    }

    Result<void> refuse_original(const fs::path& path, const std::string& source) const {
        std::error_code absent;
        if (!fs::exists(path, absent)) return {};
        const fs::path real = fs::canonical(path, absent);
        const auto holds_it = [&](const Source& original) {
            const fs::path folder = fs::canonical(original.path, absent);
            return !absent && std::ranges::mismatch(folder, real).in1 == folder.end();
        };
        const auto is_it = [&](const std::string& input) { return fs::equivalent(path, input, absent); };
        if (!is_it(source) && std::ranges::none_of(arguments_.targets, is_it) &&
            std::ranges::none_of(plan_.originals, holds_it))
            return {};
        return tl::unexpected(
            Error{ErrorCode::io, Place{path.string()},
                  "not replaced: it is an input, or lies among them; export to another folder"});
    }

    const ExportArguments& arguments_;
    const ExportPlan& plan_;
    ExportOptions options_;
};

Status run_export(const ExportArguments& options) {
    const ExportPlan plan = plan_export(options.mount(), options.game_options(), options.targets);
    const ExportWriter writer(options, plan);
    std::vector<Written> results(plan.jobs.size());
    parallel_for(results.size(), options.jobs, [&](std::size_t i) { results[i] = writer.run(plan.jobs[i]); });

    Output output("");
    std::vector<Error> failures = plan.failures;
    std::size_t file_count = 0;
    for (const Written& written : results) {
        print_warnings(written.warnings);
        failures.insert(failures.end(), written.failures.begin(), written.failures.end());
        file_count += written.paths.size();
        for (const std::string& path : written.paths)
            output.write(
                (options.json ? to_json({{"file", written.source}, {"path", path}}) : printable(path)) +
                '\n');
    }
    output.finish();
    return report_failures(failures, file_count + failures.size());
}

}  // namespace

Verb export_verb() {
    const auto options = std::make_shared<ExportArguments>();
    return {
        "export", "Convert content to glTF, PNG, WAV and JSON",
        "urtext export --game baseoa oa_dm1 -o oa_dm1.glb",
        options->with(
            {{"TARGET", "", "A file or a folder; with --game also a name or a pattern in the game",
              &options->targets, true},
             {"-o,--output", "PATH", "A folder, or for one target a .glb, .png, .wav, .json or .fxb file",
              &options->output, true},
             {"--collision", "",
              "Of a level: brushes, facets and collision polygons, in place of what is drawn",
              &options->scene.collision},
             {"--animation", "FILE",
              "For an MD5 mesh, in place of those that it is declared with or lies beside; may be repeated",
              &options->scene.animations},
             {"--unpremultiply", "", "Divide colours by alpha, which loses those under alpha 0",
              &options->unpremultiply}}),
        [options] { return run_export(*options); }};
}

}  // namespace urtext::cli
