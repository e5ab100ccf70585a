#pragma once

#include "urtext/files/source.hpp"

namespace urtext {

/// The folder or zip archive of that name in `parent`. Throws a Failure.
SourcePtr source_within(const SourcePtr& parent, const std::string& name, const Entry& entry);

/// One file, which is found as `name` and called `location` in messages.
SourcePtr single_file_source(const std::string& name, Result<Blob> content, std::string location);

/// The last part of the name of a folder, or of the folder that holds an archive: "baseq3".
std::string game_folder_of(const Source& source);

}  // namespace urtext
