// The few requests with which a game module keeps a player's state. Code that is ported from a module talks
// to this interface, so that it can run on the real server, or against a recorder that shows what it asked
// for. Sizes are in bytes, and no argument is kept after a call. For one thread at a time.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"

namespace urtext::quake3 {

enum class FileMode : std::int32_t { read, write, append, append_at_once };

struct OpenedFile {
    std::int32_t result = -1;  ///< The length when reading, 0 when writing, or -1.
    std::int32_t handle = 0;   ///< 0 if it was not opened.
};

/// An error is what would end the game, such as running out of file handles. Server::services() gives the
/// real engine's.
class EngineServices {
public:
    virtual ~EngineServices() = default;

    [[nodiscard]] virtual Result<std::string> userinfo(std::int32_t slot) = 0;
    /// Cut to fit a buffer of that size with its NUL. Empty if there is no such cvar.
    [[nodiscard]] virtual Result<std::string> cvar(std::string_view name, std::size_t buffer_size) = 0;
    [[nodiscard]] virtual Result<void> set_cvar(std::string_view name, std::string_view value) = 0;

    [[nodiscard]] virtual Result<OpenedFile> open(std::string_view path, FileMode mode) = 0;
    /// At the file's end, the rest of `buffer` stays as it is.
    [[nodiscard]] virtual Result<void> read(std::int32_t handle, std::span<std::uint8_t> buffer) = 0;
    [[nodiscard]] virtual Result<void> write(std::int32_t handle, Bytes bytes) = 0;
    [[nodiscard]] virtual Result<void> close(std::int32_t handle) = 0;
};

/// Gives the answers that it is set up with, and keeps each request as a line:
///     userinfo SLOT          cvar NAME SIZE         set NAME VALUE
///     open PATH MODE         read HANDLE SIZE       write HANDLE TEXT        close HANDLE
class RecordingEngine final : public EngineServices {
public:
    Result<std::string> userinfo(std::int32_t slot) override;
    Result<std::string> cvar(std::string_view name, std::size_t buffer_size) override;
    Result<void> set_cvar(std::string_view name, std::string_view value) override;
    Result<OpenedFile> open(std::string_view path, FileMode mode) override;
    Result<void> read(std::int32_t handle, std::span<std::uint8_t> buffer) override;
    Result<void> write(std::int32_t handle, Bytes bytes) override;
    Result<void> close(std::int32_t handle) override;

    std::map<std::int32_t, std::string> userinfos;
    std::map<std::string, std::string> cvars;
    OpenedFile opened;  ///< The answer to every open.
    std::string file;   ///< What every read gives.

    std::vector<std::string> requests;
};

}  // namespace urtext::quake3
