#include "factorio/mods/lua/bytecode.hpp"

#include <lua.hpp>

#include "core/reader.hpp"
#include "core/writer.hpp"

namespace urtext::factorio::lua {
namespace {

class ChunkReader {
public:
    explicit ChunkReader(std::string_view dump) : reader_(as_bytes(dump)) {}

    std::string_view take(std::size_t count) { return as_text(reader_.take(count, field)); }

    Function function() {
        Function read;
        read.head = take(2 * sizeof(int) + 2);
        read.registers = reader_.read<std::uint8_t>(field);
        read.code = array<Instruction>();
        read.constant_count = number();
        const std::string_view start = as_text(reader_.rest());
        for (int i = 0; i < read.constant_count; ++i) skip_constant();
        read.constants = start.substr(0, start.size() - reader_.remaining());
        read.inner.resize(number());
        for (Function& inner : read.inner) inner = function();
        read.upvalues = array<Function::Upvalue>();
        read.source = string();
        read.lines = array<std::int32_t>();
        read.locals.resize(number());
        for (Function::Local& local : read.locals) local = {string(), number(), number()};
        read.upvalue_names.resize(number());
        for (std::string_view& name : read.upvalue_names) name = string();
        return read;
    }

private:
    static constexpr std::string_view field = "Lua's compiled code";

    std::int32_t number() { return reader_.read<std::int32_t>(field); }
    std::string_view string() { return take(reader_.read<std::size_t>(field)); }

    template <class T>
    std::vector<T> array() {
        return reader_.read_array<T>(number(), field);
    }

    void skip_constant() {
        const int type = reader_.read<std::uint8_t>(field);
        if (type == LUA_TBOOLEAN) take(1);
        if (type == LUA_TNUMBER) take(sizeof(double));
        if (type == LUA_TSTRING) string();
    }

    Reader reader_;
};

struct ChunkWriter : Writer {
    void count(std::size_t number) { write(static_cast<std::int32_t>(number)); }
    void string(std::string_view text) { write(text.size(), text); }

    void array(const auto& items) {
        count(items.size());
        write(items);
    }

    void function(const Function& written) {
        write(written.head, written.registers);
        array(written.code);
        count(written.constant_count + written.added_constants.size());
        write(written.constants);
        for (const double constant : written.added_constants) write(std::uint8_t{LUA_TNUMBER}, constant);
        count(written.inner.size());
        for (const Function& inner : written.inner) function(inner);
        array(written.upvalues);
        string(written.source);
        array(written.lines);
        count(written.locals.size());
        for (const auto& [name, start, end] : written.locals) {
            string(name);
            write(start, end);
        }
        count(written.upvalue_names.size());
        for (const std::string_view name : written.upvalue_names) string(name);
    }
};

}  // namespace

Chunk read_chunk(std::string_view dump) {
    constexpr std::size_t header_bytes = 18;
    ChunkReader reader(dump);
    return {reader.take(header_bytes), reader.function()};
}

std::string write_chunk(const Chunk& chunk) {
    ChunkWriter writer;
    writer.write(chunk.header);
    writer.function(chunk.main);
    return std::string(as_text(writer.bytes()));
}

}  // namespace urtext::factorio::lua
