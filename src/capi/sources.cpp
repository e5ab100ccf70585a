// Files on disk, in memory and behind callbacks.
#include "capi/game.hpp"
#include "core/limits.hpp"

using namespace urtext;
using namespace urtext::capi;

struct urtext_reply final : Handle {
    static constexpr std::string_view type_name = "urtext_reply";

    urtext_reply() : Handle(type_name) {}

    std::vector<std::uint8_t> bytes;
    std::vector<std::size_t> ends;  ///< Of the pieces.
    std::exception_ptr failure;
};

namespace {

using Keeper = std::shared_ptr<void>;

/// Null without an owner. If this throws, the owner has been released.
Keeper keeper_of(const urtext_owner* owner) {
    if (owner == nullptr) return {};
    return {owner->user, [release = owner->release](void* user) {
                if (release != nullptr) release(user);
            }};
}

/// As make(), but the owner is taken first, so that it is released whatever is wrong.
urtext_status make_owned(const urtext_owner* owner, urtext_source** source, urtext_error** error,
                         const auto& work) {
    if (source != nullptr) *source = nullptr;
    return enter(error, [&] {
        const Keeper keeper = keeper_of(owner);
        urtext_source*& place = answer_at(source);
        place = std::make_unique<urtext_source>(work(keeper)).release();
    });
}

class CallbackSource final : public Source, public std::enable_shared_from_this<CallbackSource> {
public:
    CallbackSource(std::string name, const urtext_callbacks& callbacks, Keeper keeper)
        : Source(std::move(name)), callbacks_(callbacks), keeper_(std::move(keeper)) {}

    Result<std::optional<Entry>> stat(std::string_view name) const override {
        return guarded({}, [&]() -> std::optional<Entry> {
            std::uint64_t size = 0;
            std::uint32_t is_folder = 0;
            const urtext_status status =
                callbacks_.stat(keeper_.get(), std::string(name).c_str(), name.size(), &size, &is_folder);
            if (status == URTEXT_NOT_FOUND) return std::nullopt;
            require_success(status, "stat", name);
            return is_folder != 0 ? Entry{Entry::Kind::folder} : Entry{.size = size};
        });
    }

    Result<std::vector<std::string>> list(std::string_view folder) const override {
        return guarded({}, [&] {
            urtext_reply reply;
            ask(callbacks_.list, "list", folder, reply);
            std::vector<std::string> names;
            for (std::size_t start = 0; const std::size_t end : reply.ends) {
                const std::string& name = names.emplace_back(as_text(reply.bytes).substr(start, end - start));
                // A walk would never end, or would leave the folder.
                if (name.empty() || name == "." || name == ".." ||
                    name.find_first_of(std::string_view("/\0", 2)) != std::string::npos)
                    fail(ErrorCode::io, Place{location(folder)},
                         "the source listed \"{}\", which is not the last part of a name", name);
                start = end;
            }
            return names;
        });
    }

    Result<Blob> read(std::string_view name) const override {
        return guarded({}, [&] {
            urtext_reply reply;
            ask(callbacks_.read, "read", name, reply);
            return Blob(std::move(reply.bytes));
        });
    }

    Result<PartedFile> open_in_parts(std::string_view name) const override {
        if (callbacks_.read_part == nullptr) return Source::open_in_parts(name);
        return guarded({}, [&] {
            return PartedFile{
                unwrap(stat(name)).value_or(Entry()).size,
                std::bind_front(&CallbackSource::read_part, shared_from_this(), std::string(name))};
        });
    }

private:
    Result<Blob> read_part(const std::string& name, std::uint64_t offset, std::size_t count) const {
        return guarded({}, [&] {
            urtext_reply reply;
            ask(callbacks_.read_part, "read_part", name, reply, offset, count);
            if (reply.bytes.size() != count)
                fail(ErrorCode::io, Place{location(name), offset},
                     "the source gave {} bytes, expected {}; the file may have changed", reply.bytes.size(),
                     count);
            return Blob(std::move(reply.bytes));
        });
    }

    void ask(auto callback, std::string_view role, std::string_view name, urtext_reply& reply,
             auto... range) const {
        const urtext_status status =
            callback(keeper_.get(), std::string(name).c_str(), name.size(), range..., &reply);
        if (reply.failure) std::rethrow_exception(reply.failure);
        require_success(status, role, name);
    }

    void require_success(urtext_status status, std::string_view role, std::string_view name) const {
        if (status != URTEXT_OK)
            fail(ErrorCode::io, Place{location(name)}, "the source's {} gave the status {}", role,
                 urtext_status_name(status));
    }

    urtext_callbacks callbacks_;
    Keeper keeper_;
};

}  // namespace

urtext_status urtext_reply_add(urtext_reply* reply, const void* data, size_t size) {
    return enter(nullptr, [&] {
        urtext_reply& own = use(reply);
        try {
            const Bytes piece = bytes_at("the source's reply", data, size);
            if (size > limits::buffered_bytes - own.bytes.size())
                fail(ErrorCode::limit, {}, "the source's reply has more than {} bytes",
                     limits::buffered_bytes);
            own.bytes.insert(own.bytes.end(), piece.begin(), piece.end());
            own.ends.push_back(own.bytes.size());
        } catch (...) {
            own.failure = std::current_exception();
            throw;
        }
    });
}

urtext_status urtext_source_from_path(const char* path, size_t path_size, urtext_source** source,
                                      urtext_error** error) {
    return make(source, error,
                [&] { return unwrap(open_sources(std::array{path_at("path", {path, path_size})}))[0]; });
}

urtext_status urtext_source_from_files(const char* name, size_t name_size, const urtext_file* files,
                                       size_t file_count, const urtext_owner* owner, urtext_source** source,
                                       urtext_error** error) {
    return make_owned(owner, source, error, [&](const Keeper& keeper) {
        std::string own_name = name_at("name", name, name_size);
        std::map<std::string, Blob> contents;
        for (const urtext_file& file : list_at("files", files, file_count)) {
            const std::string file_name = name_at("a file's name", file.name);
            const Bytes bytes = bytes_at(file_name, file.data, file.size);
            Blob content =
                owner != nullptr ? Blob(bytes, keeper) : Blob(std::vector(bytes.begin(), bytes.end()));
            if (file_name.empty() || !contents.emplace(file_name, std::move(content)).second)
                fail(ErrorCode::invalid_argument, Place{file_name}, "each file needs a name of its own");
        }
        return memory_source(std::move(contents), own_name.empty() ? "memory" : std::move(own_name));
    });
}

urtext_status urtext_source_from_callbacks(const char* name, size_t name_size,
                                           const urtext_callbacks* callbacks, const urtext_owner* owner,
                                           urtext_source** source, urtext_error** error) {
    return make_owned(owner, source, error, [&](const Keeper& keeper) {
        const urtext_callbacks given =
            options_at("callbacks", callbacks, offsetof(urtext_callbacks, read_part));
        if (given.stat == nullptr || given.list == nullptr || given.read == nullptr)
            fail(ErrorCode::invalid_argument, {}, "callbacks: stat, list and read are all required");
        return std::make_shared<CallbackSource>(name_at("name", name, name_size), given, keeper);
    });
}
