#include "urtext/formats/export.hpp"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "cli/batch.hpp"
#include "cli/options.hpp"
#include "core/slashed_names.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

struct ExportArguments : Common {
    std::vector<std::string> targets;
    ExportOptions conversion;
    bool overwrites = false;
};

// Where the output names one file, its extension. Otherwise it is a folder, as is "out/", "v1.2" or one that
// exists.
std::string extension_asked_for(const std::string& output) {
    if (output == "-")
        throw UsageError("-o: export cannot write to standard output; name a file or a folder");
    const std::string extension = extension_of(platform::to_path(output));
    std::error_code absent;
    return fs::is_directory(platform::to_path(output), absent) ||
                   extension.find_first_not_of(".0123456789") == std::string::npos
               ? ""
               : extension;
}

struct Converted {
    std::string source;
    Result<Export> made;
};

Converted convert(const ExportJob& job, ExportOptions options) {
    if (options.stem.empty()) options.stem = last_part_of(job.stem);
    const Result<Target> target = job.game.open(job.file);
    if (!target) return {{}, tl::unexpected(target.error())};
    return {target->name, export_target(*target, options)};
}

/// For one thread at a time, in the order of the jobs, so that the first has the first choice of names.
class ExportWriter {
public:
    ExportWriter(const ExportArguments& arguments, std::vector<Error> failures, bool names_file)
        : arguments_(arguments),
          names_file_(names_file),
          folder_(names_file ? platform::to_path(arguments.output).parent_path()
                             : platform::to_path(arguments.output),
                  arguments.overwrites),
          failures_(std::move(failures)) {}

    void write(const ExportJob& job, const Converted& converted) {
        const Result<Export>& made = converted.made;
        if (!made && made.error().code == ErrorCode::invalid_argument && names_file_)
            throw UsageError(describe(made.error()));
        if (!made) return failures_.push_back(made.error());
        print_warnings(made->warnings);
        failures_.insert(failures_.end(), made->failures.begin(), made->failures.end());
        if (names_file_ && made->files.size() == 1)
            return announce(write_named(made->files[0]), converted.source);

        const std::string stem = stem_for(job, *made);
        const std::size_t earlier_failures = failures_.size();
        for (const ExportedFile& file : made->files) {
            // It comes last, and is of no use without the others.
            if (is_gltf(file) && failures_.size() > earlier_failures) return;
            if (is_gltf(file) && names_file_) return announce(write_named(file), converted.source);
            announce(folder_.claim(stem + file.suffix).and_then([&](const fs::path& path) {
                return folder_.write(path, file.content.bytes()).map([&] { return path; });
            }),
                     converted.source);
        }
    }

    Status finish() {
        listing_.finish();
        return report_failures(failures_, file_count_ + failures_.size());
    }

private:
    static bool is_gltf(const ExportedFile& file) { return file.suffix == ".gltf"; }

    std::string stem_for(const ExportJob& job, const Export& made) const {
        if (names_file_) return platform::to_utf8(platform::to_path(arguments_.output).stem());
        const auto is_free = [&](const ExportedFile& file) {
            return folder_.is_free(job.stem + file.suffix);
        };
        return std::ranges::all_of(made.files, is_free) || std::ranges::any_of(made.files, is_gltf)
                   ? job.stem
                   : job.name;
    }

    fs::path write_named(const ExportedFile& file) const {
        Output output(arguments_.output);
        output.write(file.content.text());
        output.finish();
        return platform::to_path(arguments_.output);
    }

    void announce(const Result<fs::path>& path, const std::string& source) {
        if (!path) return failures_.push_back(path.error());
        ++file_count_;
        listing_.write((arguments_.json ? to_json({{"file", source}, {"path", platform::to_utf8(*path)}})
                                        : printable(platform::to_utf8(*path))) +
                       '\n');
    }

    const ExportArguments& arguments_;

    bool names_file_;
    Output listing_{""};
    OutputFolder folder_;
    std::vector<Error> failures_;
    std::size_t file_count_ = 0;
};

Status run_export(const ExportArguments& arguments) {
    const Game game = arguments.mount();
    ExportOptions options = arguments.conversion;
    options.extension = extension_asked_for(arguments.output);
    if (!options.extension.empty())
        options.stem = platform::to_utf8(platform::to_path(arguments.output).stem());
    if (options.loose && options.extension == ".glb")
        throw UsageError("--gltf: -o names a .glb; name a .gltf or a folder");
    std::vector<Error> failures;
    const std::vector<Resolved> targets =
        arguments.resolve(game, arguments.targets,
                          {.folders = true, .patterns = ResolveOptions::Patterns::exportable}, failures);
    const auto is_many = [](const Resolved& one) {
        return one.kind == Resolved::Kind::pattern || one.kind == Resolved::Kind::folder;
    };
    if (!options.extension.empty() && (arguments.targets.size() > 1 || std::ranges::any_of(targets, is_many)))
        throw UsageError(
            fmt::format("-o {0} names one file, but there may be several; name a folder, such as {0}/",
                        arguments.output));
    const ExportPlan plan = require_usage(plan_export(game, targets, platform::to_path(arguments.output)));
    note_skipped(plan.warnings, failures);
    std::ranges::copy(plan.failures, std::back_inserter(failures));
    options.scene.jobs = plan.jobs.size() > 1 ? 1 : arguments.jobs;
    for (std::string& animation : options.scene.animations) animation = spelled_for(game, animation);

    ExportWriter writer(arguments, std::move(failures), !options.extension.empty());
    run_batch("files", plan.jobs.size(), arguments.jobs, [&](std::size_t i) -> Delivery {
        return [&, i, converted = convert(plan.jobs[i], options)] { writer.write(plan.jobs[i], converted); };
    });
    return writer.finish();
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
             {"-o,--output", "PATH",
              "A folder, or for one target a .glb, .gltf, .png, .exr, .wav, .json or .fxb file",
              &options->output, true, Use::output},
             overwrite_argument(options->overwrites),
             {"--collision", "", "Export a level's collision geometry in place of what is drawn",
              &options->conversion.scene.collision},
             {"--animated", "", "Give an id Tech 4 level's characters their skeletons and animations",
              &options->conversion.scene.animated},
             {"--gltf", "", "Write a .gltf with loose files in place of each .glb",
              &options->conversion.loose},
             {"--bake,!--no-bake", "",
              "Put lightmaps into vertex colours and the sky on a sphere (the default), or keep a level's "
              "own triangles",
              &options->conversion.bakes},
             options->module_argument(),
             {"--animation", "FILE",
              "An .md5anim to export with an MD5 mesh, in place of its own; may be repeated",
              &options->conversion.scene.animations},
             {"--unpremultiply,!--no-unpremultiply", "",
              "Give a PNG the straight alpha that it should have (the default), or keep XNA's texels as they "
              "are",
              &options->conversion.unpremultiply}}),
        [options] { return run_export(*options); }};
}

}  // namespace urtext::cli
