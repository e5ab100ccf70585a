#include "files/output_file.hpp"

#include <algorithm>

#include "core/typed_text.hpp"
#include "files/descriptor.hpp"
#include "files/names.hpp"

namespace urtext {

namespace fs = std::filesystem;
using platform::File;

namespace {

fs::path temporary_name_in(const fs::path& folder, const fs::path& path) {
    std::error_code error;
    const std::uint64_t number = platform::random_number(error);
    check_system(error, path, "name a temporary file for");
    return folder / platform::to_path(fmt::format(".urtext-{:016x}", number));
}

}  // namespace

std::optional<fs::path> file_written_by(const fs::path& path) {
    std::error_code absent;
    if (platform::descriptor_named(path) || (!platform::status_of(path, absent).is_file && !absent))
        return std::nullopt;
    // Not canonical(), since a link may lead to a file that is yet to be made.
    constexpr int most_links = 40;
    fs::path file = path;
    for (int links = 0; const std::optional<fs::path> target = platform::link_target(file); ++links) {
        if (links == most_links) return std::nullopt;
        file = file.parent_path() / *target;
    }
    return file;
}

// It delegates so that the destructor runs if it throws.
OutputFile::OutputFile(const fs::path& path, bool disposable) : OutputFile() {
    std::error_code error;
    const std::optional<fs::path> target = disposable ? path : file_written_by(path);
    path_ = target.value_or(path);
    if (!target) {
        file_ = File(path, File::Mode::stream, error);
        check_system(error, path, "write");
        return;
    }
    const fs::path folder = path_.has_parent_path() ? path_.parent_path() : ".";
    fs::create_directories(folder, error);
    check_system(error, folder, "make the folder");
    temporary_ = temporary_name_in(folder, path);
    is_disposable_ = disposable;

    file_ = File(folder, File::Mode::unnamed, error);  // It vanishes if the process is killed.
    is_unnamed_ = !error;
    if (error) file_ = File(temporary_, File::Mode::create, error);
    if (error) fail_system(path, "write in the folder " + platform::to_utf8(folder), error.value());
    if (disposable || !fs::exists(path_, error)) return;

    // A rename asks only for the right to write the folder, and brings its own owner.
    check_system(platform::check_writable(path), path, "write");
    if (file_.copy_ownership(path_))
        fail(ErrorCode::io, {},
             "not replaced: the new file could not keep its owner and group; remove it first");
    must_sync_ = true;  // Otherwise a loss of power could take both the old content and the new.
}

OutputFile::~OutputFile() {
    file_ = File();  // Windows removes no open file.
    if (std::error_code absent; !temporary_.empty()) fs::remove(temporary_, absent);
}

void OutputFile::write(Bytes bytes) const {
    check_system(file_.write(bytes), path_, "write");
}

// Linux keeps what is written in whole aligned blocks in larger pages, which are quicker to write and to map.
void OutputFile::write_buffered(Bytes bytes) {
    constexpr std::size_t block = std::size_t{512} << 10;
    buffer_.reserve(block);
    while (!bytes.empty()) {
        const Bytes part = bytes.first(std::min(bytes.size(), block - buffer_.size()));
        bytes = bytes.subspan(part.size());
        if (part.size() == block) {
            write(part);
            continue;
        }
        buffer_.insert(buffer_.end(), part.begin(), part.end());
        if (buffer_.size() < block) return;
        write(buffer_);
        buffer_.clear();
    }
}

void OutputFile::commit() {
    write(buffer_);
    if (must_sync_) check_system(file_.sync(), path_, "write");
    if (is_unnamed_) {
        // A new file never has the temporary name, which a kill could leave behind.
        if (const std::error_code is_taken = file_.link(path_); !is_taken) temporary_.clear();
        if (!temporary_.empty()) check_system(file_.link(temporary_), path_, "write");
    }
    std::error_code error = file_.close();
    if (!error && !temporary_.empty()) fs::rename(temporary_, path_, error);
    // Windows replaces no file that is mapped, but lets it be moved aside. The cache clears such files away.
    if (std::error_code refused;
        error == std::errc::permission_denied && is_disposable_ && fs::is_regular_file(path_, refused)) {
        fs::rename(path_, temporary_name_in(path_.parent_path(), path_), refused);
        fs::rename(temporary_, path_, error);
    }
    check_system(error, path_, "write");
    temporary_.clear();
}

fs::path OutputFile::commit_unfinished() {
    const std::string asked = platform::to_utf8(path_);
    std::error_code absent;
    for (int number = 1; !temporary_.empty() && fs::exists(fs::symlink_status(path_, absent)); ++number)
        path_ = platform::to_path(asked + (number == 1 ? ".partial" : fmt::format(".{}.partial", number)));
    commit();
    return path_;
}

Result<void> write_file(const fs::path& path, Bytes bytes) {
    return guarded(platform::to_utf8(path), [&] {
        OutputFile file(path);
        file.write(bytes);
        file.commit();
    });
}

Result<fs::path> path_inside(const fs::path& folder, std::string_view name) {
    return guarded(platform::to_utf8(folder), [&] {
        const auto refuse = [&](std::string_view reason) {
            fail(ErrorCode::invalid_argument, {}, "{} is no name for a file in this folder: {}", quote(name),
                 reason);
        };
        std::string slashed(name);
        std::ranges::replace(slashed, '\\', '/');
        if (slashed.starts_with('/')) refuse("it is absolute");
        if (const std::string_view last = last_part_of(slashed); last.empty() || last == ".")
            refuse("it names no file");

        fs::path path = folder;
        for (const std::string_view part : parts_of(slashed)) {
            if (part == "..") refuse("it leads upwards");
            if (const std::string_view why = platform::why_no_file_name(part); !why.empty()) refuse(why);
            path /= platform::to_path(part);
            if (platform::link_target(path)) refuse("it leads through a symbolic link");
        }
        return path;
    });
}

std::shared_ptr<const fs::path> make_temporary_home() {
    std::error_code error;
    const fs::path made = platform::make_temporary_folder("urtext-home-", error);
    check_system(error, made, "make the folder");
    return {new fs::path(made), [](const fs::path* folder) {
                std::error_code ignored;
                fs::remove_all(*folder, ignored);
                delete folder;
            }};
}

}  // namespace urtext
