#include "quake3/server/script_handles.hpp"

namespace urtext::quake3 {
namespace {

std::optional<Blob> read_whole(FileHandles& files, std::string_view path) {
    const OpenedFile opened = files.open(path, FileMode::read);
    if (opened.handle == 0) return std::nullopt;
    Blob content = files.find(opened.handle)->content;
    files.close(opened.handle);
    return content;
}

void write_string(const Arguments& arguments, std::size_t i, std::size_t offset, const std::string& text) {
    const Bytes bytes = as_bytes({text.c_str(), text.size() + 1});
    std::ranges::copy(
        bytes, arguments.buffer(i, static_cast<std::int64_t>(offset + bytes.size())).subspan(offset).begin());
}

Word read_token(script::ScriptReader& reader, const Arguments& arguments) {
    struct Head {
        script::Token::Type type;
        std::int32_t subtype, integer;
        float real;
    };
    const script::Token token = reader.next().value_or(script::Token());
    write_string(arguments, 1, sizeof(Head), token.text);
    arguments.write(1, Head{token.type, token.subtype, static_cast<std::int32_t>(token.integer), token.real});
    return token.type == script::Token::Type::none ? 0 : 1;
}

}  // namespace

ScriptHandles::ScriptHandles(FileHandles& files, Work& work, std::function<void(std::string_view text)> print)
    : host_{[&](std::string_view path) {
                std::optional<Blob> content = read_whole(files, path);
                work.add(cost::file + (content ? std::ssize(content->text()) : 0));
                return content;
            },
            std::move(print),
            [&](std::uint64_t steps) { work.add(cost::script_step * static_cast<std::int64_t>(steps)); }} {}

Word ScriptHandles::load(std::string_view path) {
    const auto free = std::find(readers_.begin() + 1, readers_.end(), nullptr);
    std::optional<Blob> content = free == readers_.end() ? std::nullopt : host_.read(path);
    if (!content) return 0;
    host_.spend(macros_.weight);
    *free = std::make_unique<script::ScriptReader>(host_, std::string(path.substr(0, script::longest_token)),
                                                   std::move(*content), macros_);
    return free - readers_.begin();
}

Word ScriptHandles::define_for_all(std::string_view text) {
    const std::string line = fmt::format("#define {}", text.substr(0, text.find('\n')));
    host_.spend(2 * macros_.weight);
    script::ScriptReader reader(host_, "*extern", Blob({line.begin(), line.end()}), macros_);
    reader.next();
    if (reader.has_had_error()) return 0;
    macros_ = reader.macros();
    return 1;
}

std::optional<Word> ScriptHandles::system_call(Call call, const Arguments& arguments) {
    if (call == Call::script_load) return load(arguments.text(0));
    if (call == Call::script_define) return define_for_all(arguments.text(0));
    if (call != Call::script_free && call != Call::script_token && call != Call::script_place)
        return std::nullopt;
    const auto handle = static_cast<std::uint32_t>(arguments.integer(0));
    if (handle >= readers_.size() || !readers_[handle]) return 0;
    if (call == Call::script_token) return read_token(*readers_[handle], arguments);
    if (call == Call::script_place) {
        write_string(arguments, 1, 0, readers_[handle]->name());
        arguments.write(2, readers_[handle]->line());
    } else {
        readers_[handle].reset();
    }
    return 1;
}

}  // namespace urtext::quake3
