#include <memory>

#include <fmt/format.h>

#include "cli/batch.hpp"
#include "cli/options.hpp"
#include "core/ascii.hpp"
#include "files/names.hpp"
#include "platform/platform.hpp"
#include "urtext/core/text.hpp"
#include "urtext/formats/packing.hpp"

namespace urtext::cli {
namespace {

namespace fs = std::filesystem;

struct XnbArguments : Common {
    std::vector<std::string> targets;
    bool overwrites = false;
    std::string compression;
    std::string platform = "w";
    unsigned version = 5;
};

struct XnbJob {
    Game game;
    Resolved file;
    std::string stem;  ///< Within the output folder.
};

/// Of a folder or a pattern, the files with one of `extensions`. A folder is mounted as a game of its own.
std::vector<XnbJob> list_jobs(const XnbArguments& arguments, std::string_view extensions,
                              std::vector<Error>& failures) {
    const Game game = arguments.mount();
    std::vector<XnbJob> jobs;
    for (Resolved target :
         arguments.resolve(game, arguments.targets,
                           {.folders = true, .patterns = ResolveOptions::Patterns::all}, failures)) {
        if (target.kind == Resolved::Kind::file) {
            jobs.push_back({game, target, platform::to_utf8(platform::to_path(target.word).stem())});
            continue;
        }
        Game owner = game;
        if (target.kind == Resolved::Kind::folder) {
            GameOptions options = game.options();
            options.engine = "xna";
            owner = require_usage(Game::mount(std::array{platform::to_path(target.word)}, options));
            target.files = owner.files().list_copies();
        }
        note_skipped(target.files.warnings, failures);
        if (target.kind != Resolved::Kind::name)
            std::erase_if(target.files, [&](const FoundFile& file) {
                return !has_extension_among(file.name, extensions) || is_litter(file.name);
            });
        if (target.files.empty())
            failures.push_back({ErrorCode::not_found, Place{target.word},
                                fmt::format("it holds no file that ends in {}", extensions)});
        for (const FoundFile& file : target.files)
            jobs.push_back(
                {owner, {Resolved::Kind::name, file.name, Listing{{file}}}, with_extension(file.name, "")});
    }
    return jobs;
}

/// For one thread at a time.
class XnbWriter {
public:
    XnbWriter(const XnbArguments& arguments, const fs::path& path)
        : folder(path, arguments.overwrites), as_json_(arguments.json) {}

    /// Whether it was written.
    bool write(const std::string& name, const Blob& content, const std::string& source) {
        const Result<fs::path> path = folder.claim(name).and_then([&](const fs::path& claimed) {
            return folder.write(claimed, content.bytes()).map([&] { return claimed; });
        });
        path ? announce(*path, source) : failures.push_back(path.error());
        return path.has_value();
    }

    void announce(const fs::path& path, const std::string& source) {
        ++file_count_;
        const std::string text = platform::to_utf8(path);
        listing_.write((as_json_ ? to_json({{"file", source}, {"path", text}}) : printable(text)) + '\n');
    }

    Status finish() {
        listing_.finish();
        return report_failures(failures, file_count_ + failures.size());
    }

    OutputFolder folder;
    std::vector<Error> failures;

private:
    bool as_json_;
    Output listing_{""};
    std::size_t file_count_ = 0;
};

struct UnpackedJob {
    std::string source;
    Result<xna::Unpacked> made;
};

UnpackedJob unpack_job(const XnbJob& job, std::string_view suffix) {
    const Result<Target> target = job.game.open(job.file);
    if (!target) return {{}, tl::unexpected(target.error())};
    return {target->name, unpack_target(*target, std::string(last_part_of(job.stem)).append(suffix))};
}

void write_unpacked(const XnbJob& job, UnpackedJob unpacked, XnbWriter& writer) {
    const std::string folder(folders_of(job.stem));
    const auto is_free = [&](const xna::Unpacked::File& file) {
        return writer.folder.is_free(folder + file.name);
    };
    // Tiles.xnb may have a second picture, whose name Tiles.1.xnb has taken.
    if (unpacked.made && writer.folder.is_free(job.stem + ".json") &&
        !std::ranges::all_of(unpacked.made->files, is_free))
        unpacked = unpack_job(job, ".xnb");
    if (!unpacked.made) return writer.failures.push_back(unpacked.made.error());
    print_warnings(unpacked.made->warnings);
    if (!writer.write(job.stem + ".json", unpacked.made->json, unpacked.source)) return;
    for (const auto& [name, content] : unpacked.made->files)
        writer.write(folder + name, content, unpacked.source);
}

Status run_unpack(const XnbArguments& arguments) {
    if (arguments.output == "-") throw UsageError("-o: an unpacked asset is several files; name a folder");
    XnbWriter writer(arguments, platform::to_path(arguments.output));
    const std::vector<XnbJob> jobs = list_jobs(arguments, ".xnb", writer.failures);
    run_batch("files", jobs.size(), arguments.jobs, [&](std::size_t i) -> Delivery {
        return [&, i, unpacked = unpack_job(jobs[i], "")] { write_unpacked(jobs[i], unpacked, writer); };
    });
    return writer.finish();
}

class PackRun {
public:
    explicit PackRun(const XnbArguments& arguments)
        : arguments_(arguments),
          names_file_(arguments.output == "-" || extension_of(platform::to_path(arguments.output)) == ".xnb"),
          writer_(arguments, names_file_ ? platform::to_path(arguments.output).parent_path()
                                         : platform::to_path(arguments.output)) {
        if (arguments.platform.size() != 1) throw UsageError("--platform: expected one letter, such as w");
        if (!xna::Header::is_version(arguments.version)) throw UsageError("--xnb-version: expected 1 to 5");
        header_ = {arguments.platform[0], static_cast<std::uint8_t>(arguments.version)};
        if (arguments.compression.empty()) return;
        choice_among("--compression", arguments.compression, std::vector<std::string_view>{"none", "lz4"});
        compression_ = arguments.compression == "lz4" ? xna::Compression::lz4 : xna::Compression::none;
    }

    Status run() {
        std::vector<XnbJob> described = list_jobs(arguments_, ".json .png .wav", writer_.failures);
        const auto is_json = [](const XnbJob& job) {
            return !has_extension_among(job.file.word, ".png .wav");
        };
        std::vector<XnbJob> alone;
        std::ranges::copy_if(described, std::back_inserter(alone), std::not_fn(is_json));
        std::erase_if(described, std::not_fn(is_json));
        if (names_file_ && described.size() + alone.size() > 1)
            throw UsageError(fmt::format("-o {} names one file, but there are several to pack; name a folder",
                                         arguments_.output));
        is_one_of_many_ = described.size() + alone.size() > 1;
        pack_all(described);
        std::erase_if(alone, [&](const XnbJob& job) { return belongs_to_json(job); });
        pack_all(alone);
        return writer_.finish();
    }

private:
    /// One that an asset's JSON has named, or may have named if it could not be packed.
    bool belongs_to_json(const XnbJob& job) const {
        if (used_.contains(job.file.kind == Resolved::Kind::file
                               ? platform::to_utf8(platform::whole_path(platform::to_path(job.file.word)))
                               : job.file.word))
            return true;
        const std::string without_number = with_extension(job.stem, "");
        return failed_stems_.contains(job.stem) || failed_stems_.contains(without_number) ||
               failed_stems_.contains(with_extension(without_number, ""));
    }

    void pack_all(const std::vector<XnbJob>& jobs) {
        run_batch("files", jobs.size(), arguments_.jobs, [&](std::size_t i) -> Delivery {
            const Result<Target> target = jobs[i].game.open(jobs[i].file);
            Result<PackedTarget> made = target.and_then(
                [&](const Target& source) { return pack_target(source, compression_, header_); });
            return [this, &job = jobs[i], source = target ? target->name : "", made = std::move(made)] {
                deliver(job, source, made);
            };
        });
    }

    void deliver(const XnbJob& job, const std::string& source, const Result<PackedTarget>& made) {
        if (!made && made.error().detail == Code::unsupported_file && is_one_of_many_)
            return print_warnings(
                {{made.error().place, made.error().message + ", so it is skipped", Code::unsupported_file}});
        if (!made) {
            failed_stems_.insert(job.stem);
            return writer_.failures.push_back(made.error());
        }
        print_warnings(made->warnings);
        used_.insert(made->used.begin(), made->used.end());
        if (!names_file_) return void(writer_.write(job.stem + ".xnb", made->file, source));
        Output output(arguments_.output);
        output.write(made->file.text());
        output.finish();
        if (arguments_.output != "-") writer_.announce(platform::to_path(arguments_.output), source);
    }

    const XnbArguments& arguments_;
    bool names_file_;
    XnbWriter writer_;
    xna::Header header_;
    xna::Compression compression_ = xna::Compression::as_before;
    bool is_one_of_many_ = false;
    std::set<std::string> used_;
    std::set<std::string> failed_stems_;
};

struct SchemaArguments {
    std::vector<std::string> assemblies;
    std::string output;
};

Status run_schema(const SchemaArguments& arguments) {
    Output output(arguments.output);
    std::vector<xna::TypeSource> files;
    files.reserve(arguments.assemblies.size());
    for (const std::string& path : arguments.assemblies)
        files.push_back({input_name_of(path), read_input(path)});
    xna::GameTypes types;
    require(types.add_assemblies(files));
    output.write(types.schema());
    output.finish();
    return Status::success;
}

}  // namespace

Verb xnb_unpack_verb() {
    const auto options = std::make_shared<XnbArguments>();
    return {
        "xnb unpack", "Turn XNB files into JSON, PNG and WAV files that can be edited and packed again",
        "urtext xnb unpack Content -o unpacked",
        options->with({{"TARGET", "", "An XNB or a folder; with --game also a name or a pattern in the game",
                        &options->targets, true},
                       {"-o,--output", "DIR", "The folder to fill", &options->output, true, Use::output},
                       overwrite_argument(options->overwrites)}),
        [options] { return run_unpack(*options); }};
}

Verb xnb_pack_verb() {
    const auto options = std::make_shared<XnbArguments>();
    return {
        "xnb pack", "Make XNB files of unpacked assets, and of new PNG and WAV files",
        "urtext xnb pack unpacked -o Content --overwrite",
        options->with(
            {{"SOURCE", "", "A folder that `xnb unpack` or xnbcli has filled, or a .json, .png or .wav file",
              &options->targets, true},
             {"-o,--output", "PATH", "The folder to fill, or for one asset an .xnb file", &options->output,
              true, Use::output},
             overwrite_argument(options->overwrites),
             {"--compression", "KIND",
              "none, or lz4, which only MonoGame reads (default: lz4 where the original had it)",
              &options->compression},
             {"--platform", "LETTER", "What a new PNG or WAV is for (default: w, Windows)",
              &options->platform},
             {"--xnb-version", "N",
              "Its version: 5 for XNA 4 and its successors (the default), 4 for XNA 3.1",
              &options->version}}),
        [options] { return PackRun(*options).run(); }};
}

Verb xnb_schema_verb() {
    const auto options = std::make_shared<SchemaArguments>();
    return {"xnb schema",
            "Write the schema of an XNA game's types, from its own .exe and .dll files",
            "urtext xnb schema Game.exe GameData.dll -o game.schema",
            {{"ASSEMBLY", "", "A .NET assembly; it is only read, and never run", &options->assemblies, true},
             {"-o,--output", "FILE", "Write to this file, and not to standard output", &options->output,
              false, Use::output}},
            [options] { return run_schema(*options); }};
}

}  // namespace urtext::cli
