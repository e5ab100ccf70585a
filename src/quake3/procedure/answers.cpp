#include "quake3/procedure/answers.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "files/names.hpp"
#include "quake3/info_string.hpp"

namespace urtext::quake3 {
namespace {

std::string file_key(std::string_view path) {
    const std::string folded = fold_name(path);
    return folded.substr(std::min(folded.find_first_not_of('/'), folded.size()));
}

Blob copy_of(std::string_view text) {
    return Blob({text.begin(), text.end()});
}

/// Which argument is a file's handle.
std::optional<std::size_t> handle_argument(Call call) {
    if (call == Call::file_read || call == Call::file_write) return 2;
    return call == Call::file_close || call == Call::file_seek ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace

class GivenFiles::Sink final : public FileSink {
public:
    Sink(std::string& content, std::uint64_t& all_bytes, bool appends)
        : content_(content), all_bytes_(all_bytes), appends_(appends), position_(std::ssize(content)) {}

    void write(Bytes bytes) override {
        if (bytes.empty()) return;
        if (appends_) position_ = std::ssize(content_);
        const std::uint64_t end = std::max<std::uint64_t>(position_ + bytes.size(), content_.size());
        all_bytes_ += end - content_.size();
        if (all_bytes_ > limits::recorded_bytes)
            fail(ErrorCode::fault, {}, "the module has written more than {} bytes", limits::recorded_bytes);
        content_.resize(to_size(end));
        std::ranges::copy(as_text(bytes), content_.data() + position_);
        position_ += std::ssize(bytes);
    }

    bool seek(std::int32_t offset, std::int32_t origin) override {
        const std::int64_t position =
            std::array<std::int64_t, 3>{position_, std::ssize(content_), 0}[origin] + offset;
        if (position >= 0) position_ = position;
        return position >= 0;
    }

private:
    std::string& content_;
    std::uint64_t& all_bytes_;
    bool appends_;
    std::int64_t position_;
};

GivenFiles::GivenFiles(const std::map<std::string, Blob>& given) {
    for (const auto& [name, content] : given) given_[file_key(name)] = content;
}

// It serves only to list names.
const SearchPath& GivenFiles::search_path() {
    std::map<std::string, Blob> files = given_;
    for (const auto& [key, file] : written_) files[key];
    return listed_ = SearchPath({Mount{memory_source(std::move(files))}});
}

std::map<std::string, std::string> GivenFiles::written() const {
    std::map<std::string, std::string> files;
    for (const auto& [key, file] : written_) files.emplace(file.name, file.content);
    return files;
}

std::optional<FileHandles::OpenFile> GivenFiles::open_for_reading(std::string_view path) {
    const std::string key = file_key(path);
    if (!is_safe_name(path)) return std::nullopt;
    if (written_.contains(key)) return OpenFile{std::string(path), copy_of(written_.at(key).content)};
    if (given_.contains(key) && given_.at(key).size() <= INT32_MAX)
        return OpenFile{std::string(path), given_.at(key)};
    return std::nullopt;
}

std::unique_ptr<FileSink> GivenFiles::open_for_writing(std::string_view path, FileMode mode) {
    const std::string key = file_key(path);
    const auto [file, is_new] = written_.try_emplace(key, Written{std::string(path)});
    if (mode == FileMode::write) {
        file->second.content.clear();
    } else if (is_new && given_.contains(key)) {
        file->second.content = given_.at(key).text();
    }
    return std::make_unique<Sink>(file->second.content, written_bytes_, mode != FileMode::write);
}

Answers::Answers(const ProcedureCall& call) : call_(call), userinfos_(call.userinfos), files_(call.files) {
    for (const auto& [name, text] : call.cvars) {
        if (!fits_info_string(name))
            fail(ErrorCode::invalid_argument, {}, R"(a cvar's name may not have \, " or ;, as {} has)", name);
        cvars_.force(name, text);
    }
}

Word Answers::carry_out(Call call, const Arguments& arguments) {
    const std::int32_t first = arguments.integer(0);
    switch (call) {
        case Call::error: fail(ErrorCode::fault, {}, "the module reports: {}", arguments.text(0));
        case Call::get_userinfo:
            arguments.write_text(1, userinfos_.contains(first) ? std::string_view(userinfos_[first]) : "");
            return 0;
        case Call::set_userinfo:
            userinfos_[first] = arguments.text_or_empty(1).substr(0, longest_info_string);
            return 0;
        case Call::cvar_register: registered_.insert(arguments.words[0]); break;
        case Call::cvar_update:
            // On a server it would have been registered at the start. Here it keeps what the call gave it.
            if (!registered_.contains(arguments.words[0])) return 0;
            break;
        default: break;
    }
    if (const auto number = static_cast<std::int32_t>(call); is_library_call(number))
        return library_call(number, arguments);
    std::optional<Word> result = cvar_call(cvars_, call, arguments);
    if (!result) result = files_.system_call(call, arguments);
    if (!result) result = scripts_.system_call(call, arguments);
    arguments.memory.charge(work_.take());
    return result.value_or(0);
}

std::int32_t Answers::answer(std::int32_t number, Arguments arguments) {
    arguments.pads_text = call_.pads_text;
    const auto call = static_cast<Call>(number);
    const std::optional<std::size_t> handle = handle_argument(call);
    const FileHandles::OpenFile* const open = handle ? files_.find(arguments.integer(*handle)) : nullptr;
    std::string file = open ? open->name : "";
    const Bytes unread = open ? open->unread() : Bytes();

    const auto given = call_.results.find(number);
    // A given result stands in for a computation and for Error, but a request still has its effect.
    const bool is_replaced = given != call_.results.end() && (call == Call::error || call >= Call::memset);
    const Word own = is_replaced ? 0 : carry_out(call, arguments);
    const auto result = static_cast<std::int32_t>(given == call_.results.end() ? own : given->second);

    if (recorded_.size() == limits::recorded_calls || recorded_bytes_ > limits::recorded_bytes) {
        ++unrecorded_;
        return result;
    }
    SystemCall made = record_call(number, arguments, result);
    made.file = std::move(file);
    if (call == Call::file_read) made.data = as_text(unread).substr(0, arguments.integer(1));
    if (call == Call::file_write)
        made.data = as_text(arguments.memory.buffer(arguments.words[0], arguments.integer(1)));
    record(std::move(made));
    return result;
}

void Answers::record(SystemCall call) {
    recorded_bytes_ += call.data ? call.data->size() : 0;
    for (const Value& argument : call.arguments) {
        if (const auto* const text = std::get_if<std::string>(&argument.variant()))
            recorded_bytes_ += text->size();
    }
    recorded_.push_back(std::move(call));
}

void Answers::finish(ProcedureOutcome& outcome) {
    outcome.system_calls = std::move(recorded_);
    outcome.unrecorded_calls = unrecorded_;
    outcome.written_files = files_.written();
    for (std::int32_t handle = 1; handle < FileHandles::most; ++handle) {
        if (const FileHandles::OpenFile* const file = files_.find(handle))
            outcome.open_files[handle] = file->name;
    }
}

}  // namespace urtext::quake3
