#pragma once

#include "quake3/script/reader.hpp"
#include "quake3/server/file_handles.hpp"
#include "quake3/server/work.hpp"

namespace urtext::quake3 {

/// The scripts that a game module has open. `files` and `work` must outlive it.
class ScriptHandles {
public:
    ScriptHandles(FileHandles& files, Work& work, std::function<void(std::string_view text)> print);
    ScriptHandles(const ScriptHandles&) = delete;
    ScriptHandles& operator=(const ScriptHandles&) = delete;

    /// Empty unless it is one of the script reader's calls. Throws a Failure.
    std::optional<Word> system_call(Call call, const Arguments& arguments);

private:
    Word load(std::string_view path);
    Word define_for_all(std::string_view text);

    script::Host host_;
    script::Macros macros_;
    std::array<std::unique_ptr<script::ScriptReader>, 64> readers_;
};

}  // namespace urtext::quake3
