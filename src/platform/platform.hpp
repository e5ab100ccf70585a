// All that Urtext asks of the operating system beyond standard C++. No other folder includes a system header.
// Errors are of std::generic_category(). Any thread may call these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

namespace urtext::platform {

// Paths. Convert only with this pair: on Windows, the conversions of std::filesystem garble names.

std::filesystem::path to_path(std::string_view utf8);
/// With forward slashes.
std::string to_utf8(const std::filesystem::path& path);
/// Absolute, and without "." or "..". Links are not followed.
std::filesystem::path whole_path(const std::filesystem::path& path);
/// Why the system would not take `name`, which has no slash, for the file of that name. Empty if it would.
std::string_view why_no_file_name(std::string_view name);

/// Whether the system's folders usually take a name in any case.
#if defined(_WIN32) || defined(__APPLE__)
constexpr bool folders_ignore_case = true;
#else
constexpr bool folders_ignore_case = false;
#endif

constexpr const char* standard_input_path = "/dev/stdin";
constexpr const char* standard_output_path = "/dev/stdout";
/// The descriptor that a name such as /dev/stdout or /dev/fd/3 stands for. On Windows a descriptor is a
/// handle.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Where the user's programs keep their caches. Empty if unknown, as is the next.
std::filesystem::path cache_folder();
std::filesystem::path executable_path();

// Files.

struct FileStatus {
    bool is_file = false, is_folder = false;
    std::uint64_t size = 0;
    std::uint64_t device = 0, inode = 0;
    std::int64_t modified_ns = 0, changed_ns = 0;  ///< Since 1970.
};

/// Follows links.
FileStatus status_of(const std::filesystem::path& path, std::error_code& error);
/// Where a symbolic link or a junction leads. Empty if `path` is neither.
std::optional<std::filesystem::path> link_target(const std::filesystem::path& path);
/// Without "." and "..". Unlike std::filesystem's iterator, it does not end the program if memory runs out.
std::vector<std::string> list_folder(const std::filesystem::path& folder, std::error_code& error);
std::error_code check_writable(const std::filesystem::path& path);
/// Sets the time of modification to now, if it can, even while the file is open elsewhere.
void touch(const std::filesystem::path& path);
/// A new folder that only this user can enter. Gives its path even if it could not be made.
std::filesystem::path make_temporary_folder(const std::string& prefix, std::error_code& error);

/// An open file, device or pipe. Reads and writes wait, even on a pipe that was made non-blocking.
class File {
public:
    enum class Mode {
        read,      ///< This and the next also take what descriptor_named() knows.
        stream,    ///< Appends to what exists already, such as a device.
        create,    ///< Fails if the name is taken.
        truncate,  ///< This and the next create the file if need be, and refuse a symbolic link.
        append,
        unnamed,  ///< In the folder `path`. It vanishes unless link() is called. Only Linux has this and the
                  ///< next.
        memory,   ///< It lies on no disk, and `path` is only a label.
    };

    File() = default;
    explicit File(int descriptor) : descriptor_(descriptor) {}
    File(const std::filesystem::path& path, Mode mode, std::error_code& error);
    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~File() { std::ignore = close(); }

    bool is_open() const { return descriptor_ != -1; }
    int descriptor() const { return descriptor_; }
    FileStatus status(std::error_code& error) const;
    /// Gives the number of bytes read, which is 0 at the end.
    std::size_t read(std::span<std::uint8_t> buffer, std::error_code& error) const;
    std::error_code write(std::span<const std::uint8_t> bytes) const;
    /// `origin` is as for std::fseek. Gives the new position, or -1.
    std::int64_t seek(std::int64_t offset, int origin) const;
    /// The first `size` bytes, read-only. The mapping outlives the File.
    std::shared_ptr<const void> map(std::size_t size, std::error_code& error) const;
    /// A hint of the size to come, which makes writing a large file faster.
    void reserve(std::uint64_t size) const;
    /// Copies the owner, group and permissions of the file that this one is to replace; on Windows, the last.
    std::error_code copy_ownership(const std::filesystem::path& from) const;
    /// Gives an unnamed file a name, which must be free.
    std::error_code link(const std::filesystem::path& path) const;
    std::error_code sync() const;
    std::error_code close();

private:
    int descriptor_ = -1;
};

enum class Stream { output = 1, error = 2 };
bool is_terminal(Stream stream);
/// Unbuffered, and safe in a fault handler.
void write_standard_error(std::string_view text);

// Memory.

/// Writable pages of zeros, which take memory only once they are touched.
class Pages {
public:
    Pages() = default;
    /// Throws std::bad_alloc.
    explicit Pages(std::size_t size);

    std::uint8_t* data() const { return static_cast<std::uint8_t*>(start_.get()); }
    /// Makes them zero again, and gives their memory back.
    void clear() const;
    /// They stop being writable. False if the system forbids it.
    bool make_executable() const;

private:
    std::shared_ptr<void> start_;
    std::size_t size_ = 0;
};

/// Supplies the pages of a block in one call, which is cheaper than a fault for each. Only a hint.
void prefault(void* block, std::size_t size);
/// If `owner` came from File::map(), these bytes of it leave memory until they are next read. Only a hint.
void release_mapped(const std::shared_ptr<const void>& owner, std::span<const std::uint8_t> bytes);
/// Whether the process could take so much more memory.
bool has_room(std::size_t size);
/// The bytes of stack that this thread has left. Unknown on a stack that the program itself has made.
std::optional<std::size_t> stack_room();

// The process.

/// While the result lives, the C library has the "C" locale on this thread. Null if that cannot be had.
std::shared_ptr<void> use_plain_locale();

/// The arguments of main(), in UTF-8.
std::vector<std::string> program_arguments(int count, char** words);
/// The processors that this process may use: at least 1.
unsigned processor_count();
std::uint64_t random_number(std::error_code& error);
/// Runs `program` in place of this process, and returns only if that fails.
std::error_code replace_process(const std::filesystem::path& program, std::span<const std::string> arguments);

/// Whether a dynamic library of that name is installed. If so it stays loaded.
bool has_library(const char* name);
/// Whether load_library() can work: only on Linux, and not in a program that is linked statically.
bool loads_libraries();
/// Null, with the loader's message, if `file` cannot be loaded as a dynamic library.
std::shared_ptr<void> load_library(const File& file, std::string& message);
void* find_symbol(void* library, const char* name);

/// Only on Windows: the device context of a hidden window that OpenGL can draw in, or null.
std::shared_ptr<void> hidden_drawing_surface();
/// Only on Windows: a function of a library that has_library() has loaded.
void* find_symbol_of(const char* library, const char* name);

// Interrupts and faults. These change the whole process, so only a program calls them, never the library.

/// From now on, Ctrl-C and the like run `clean_up` on a thread of its own, for a few seconds at most, before
/// they end the process. For one thread at a time; only the first call counts.
void watch_for_interrupts(void (*clean_up)());
/// Does not return if an interrupt is ending the process.
void yield_to_interrupt();
/// Ends the process after that clean-up. Safe in a fault handler.
[[noreturn]] void exit_after_clean_up(int status);
/// Sets the handlers for a mapped file that can no longer be read (its name may be empty), and for a crash
/// while memory is short. They must neither allocate nor return.
void handle_fatal_faults(void (*on_failed_file)(std::string_view name), void (*on_out_of_memory)());

}  // namespace urtext::platform
