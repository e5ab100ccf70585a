// string.pack, packsize and unpack, which the game has from Lua 5.4. The sizes are those of 64-bit Linux.
#include <bit>
#include <cmath>

#include "core/ascii.hpp"
#include "core/reader.hpp"
#include "factorio/mods/lua/library.hpp"
#include "factorio/mods/lua/tables.hpp"

namespace urtext::factorio::lua {
namespace {

struct PackItem {
    enum class Kind { signed_whole, unsigned_whole, real, fixed_text, counted_text, ended_text, padding };

    Kind kind = Kind::padding;
    std::size_t size = 0;  ///< Of a counted text, that of its count.
};

class PackFormat {
public:
    explicit PackFormat(lua_State* state) : state_(state), rest_(text_argument(state, 1)) {
        Sandbox::of(state).spend(rest_.size());
    }

    bool is_done() const { return rest_.empty(); }

    /// Moves `offset` on to the item's alignment.
    PackItem next(std::size_t& offset) {
        const bool only_aligns = rest_.starts_with('X');
        if (only_aligns) rest_.remove_prefix(1);
        const PackItem item = is_done() ? PackItem{} : take_item();
        const std::size_t alignment = item.kind == fixed_text ? 0 : std::min(item.size, most_alignment_);
        if (only_aligns && alignment == 0) refuse("invalid next option for option 'X'");
        if (alignment > 1 && !std::has_single_bit(alignment))
            refuse("format asks for alignment not power of 2");
        if (alignment > 1) offset += -offset % alignment;
        return only_aligns ? PackItem{} : item;
    }

    /// Turns little-endian bytes into those of the format, and back.
    std::string ordered(std::string_view bytes) const {
        return is_big_endian_ ? std::string(bytes.rbegin(), bytes.rend()) : std::string(bytes);
    }

private:
    using enum PackItem::Kind;

    [[noreturn]] void refuse(std::string_view message) const { raise(state_, message); }

    std::size_t take_size(std::size_t absent, std::size_t least = 1, std::size_t most = 16) {
        std::size_t size = !is_done() && is_digit(rest_[0]) ? 0 : absent;
        for (; !is_done() && is_digit(rest_[0]) && size <= most; rest_.remove_prefix(1))
            size = size * 10 + (rest_[0] - '0');
        if (size < least || size > most) refuse("a size in the format is missing or out of limits");
        return size;
    }

    PackItem take_item() {
        const char option = rest_[0];
        rest_.remove_prefix(1);
        const PackItem::Kind whole = option == to_lower(option) ? signed_whole : unsigned_whole;
        switch (option) {
            case 'b':
            case 'B': return {whole, 1};
            case 'h':
            case 'H': return {whole, 2};
            case 'i':
            case 'I': return {whole, take_size(4)};
            case 'l':
            case 'L':
            case 'j':
            case 'J':
            case 'T': return {whole, 8};
            case 'f': return {real, 4};
            case 'd':
            case 'n': return {real, 8};
            case 'c': return {fixed_text, take_size(SIZE_MAX, 0, INT32_MAX)};
            case 's': return {counted_text, take_size(8)};
            case 'z': return {ended_text, 0};
            case 'x': return {padding, 1};
            case '<':
            case '=':
            case '>': is_big_endian_ = option == '>'; return {};
            case '!': most_alignment_ = take_size(8); return {};
            case ' ': return {};
            default: refuse(fmt::format("invalid format option '{}'", option));
        }
    }

    lua_State* state_;
    std::string_view rest_;
    bool is_big_endian_ = false;
    std::size_t most_alignment_ = 1;
};

std::string packed_whole(lua_State* state, double number, std::size_t size, bool is_signed) {
    const double range = std::ldexp(1.0, static_cast<int>(std::min<std::size_t>(size, 8) * 8));
    const double least = is_signed ? -range / 2 : 0;
    if (!(number >= least && number < least + range)) raise(state, "integer overflow");
    const auto bits = number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number))
                                 : static_cast<std::uint64_t>(number);
    std::string bytes(16, number <= -1 ? '\xff' : '\0');
    store_unaligned(bytes.data(), bits);
    return bytes.substr(0, size);
}

double unpacked_whole(std::string bytes, bool is_signed) {
    const bool is_negative = is_signed && static_cast<std::uint8_t>(bytes.back()) >= 128;
    bytes.resize(8, is_negative ? '\xff' : '\0');
    return is_negative ? static_cast<double>(load_unaligned<std::int64_t>(bytes.data()))
                       : static_cast<double>(load_unaligned<std::uint64_t>(bytes.data()));
}

/// Without the zeros that fill a text up.
std::string packed_item(lua_State* state, const PackFormat& format, PackItem item, int argument) {
    using enum PackItem::Kind;
    if (item.kind == signed_whole || item.kind == unsigned_whole)
        return format.ordered(
            packed_whole(state, luaL_checknumber(state, argument), item.size, item.kind == signed_whole));
    if (item.kind == real) {
        std::string bytes(item.size, '\0');
        const double number = luaL_checknumber(state, argument);
        item.size == 4 ? store_unaligned(bytes.data(), static_cast<float>(number))
                       : store_unaligned(bytes.data(), number);
        return format.ordered(bytes);
    }
    std::string text(text_argument(state, argument));
    if (item.kind == counted_text)
        return format.ordered(packed_whole(state, static_cast<double>(text.size()), item.size, false)) + text;
    if (item.kind == fixed_text && text.size() > item.size) raise(state, "string longer than given size");
    if (item.kind == ended_text && text.find('\0') != std::string::npos)
        raise(state, "string contains zeros");
    return item.kind == ended_text ? text + '\0' : text;
}

int pack_function(lua_State* state) {
    PackFormat format(state);
    lua_pushnil(state);  // A missing argument must not be the buffer.
    luaL_Buffer result;
    luaL_buffinit(state, &result);
    const auto fill_up_to = [&](std::size_t size) {
        if (size <= result.n) return;
        std::memset(luaL_prepbuffsize(&result, size - result.n), 0, size - result.n);
        result.n = size;
    };
    for (int argument = 2; !format.is_done();) {
        std::size_t offset = result.n;
        const PackItem item = format.next(offset);
        fill_up_to(offset);
        if (item.kind != PackItem::Kind::padding) {
            const std::string bytes = packed_item(state, format, item, argument++);
            luaL_addlstring(&result, bytes.data(), bytes.size());
        }
        fill_up_to(offset + item.size);
    }
    luaL_pushresult(&result);
    return 1;
}

int packsize_function(lua_State* state) {
    std::size_t size = 0;
    for (PackFormat format(state); !format.is_done();) {
        const PackItem item = format.next(size);
        if (item.kind == PackItem::Kind::counted_text || item.kind == PackItem::Kind::ended_text)
            raise(state, "variable-length format");
        size += item.size;
    }
    lua_pushnumber(state, static_cast<double>(size));
    return 1;
}

int unpack_function(lua_State* state) {
    using enum PackItem::Kind;
    PackFormat format(state);
    const std::string_view data = text_argument(state, 2);
    const std::int64_t given = whole_argument(state, 3, 1);
    std::size_t offset = start_within(data, given);
    const auto take = [&](auto size) {
        if (static_cast<double>(offset) + static_cast<double>(size) > static_cast<double>(data.size()))
            raise(state, "data string too short");
        return data.substr(std::exchange(offset, offset + static_cast<std::size_t>(size)),
                           static_cast<std::size_t>(size));
    };
    const int before = lua_gettop(state);
    while (!format.is_done()) {
        luaL_checkstack(state, 4, "too many results");
        const auto [kind, size] = format.next(offset);
        const std::string_view stored = take(size);
        if (kind == padding) continue;
        if (kind == fixed_text) {
            push_text(state, stored);
        } else if (kind == ended_text) {
            push_text(state, take(std::min(data.find('\0', offset), data.size()) - offset));
            take(1);
        } else if (const std::string bytes = format.ordered(stored); kind == counted_text) {
            push_text(state, take(unpacked_whole(bytes, false)));
        } else if (kind == real) {
            lua_pushnumber(state, size == 4 ? static_cast<double>(load_unaligned<float>(bytes.data()))
                                            : load_unaligned<double>(bytes.data()));
        } else {
            lua_pushnumber(state, unpacked_whole(bytes, kind == signed_whole));
        }
    }
    lua_pushnumber(state, static_cast<double>(offset + 1));
    return lua_gettop(state) - before;
}

}  // namespace

void open_packing(lua_State* state) {
    set_functions(state, {{"pack", entry<pack_function>},
                          {"packsize", entry<packsize_function>},
                          {"unpack", entry<unpack_function>}});
}

}  // namespace urtext::factorio::lua
