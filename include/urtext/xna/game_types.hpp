// An XNB file does not say how a game's own types are laid out. Its assemblies do, or a schema, or a reader
// written in C++. A GameTypes keeps its readers, and the schema's text may go. A faulty schema is an error
// with its line, and changes nothing. So it is with an assembly.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "urtext/core/bytes.hpp"
#include "urtext/core/error.hpp"
#include "urtext/xna/container.hpp"
#include "urtext/xna/object.hpp"

namespace urtext::xna {

/// What a reader reads from. On bad input its functions throw an exception that the reader must let pass: it
/// becomes the load's error. It lasts for one call of the reader, and only the library derives from it.
class ContentReader {
public:
    virtual const Header& header() const = 0;
    /// The bytes share the file's memory.
    virtual Blob read_bytes(std::uint64_t count) = 0;
    virtual std::string read_string() = 0;
    /// Reads an object that is preceded by the number of its reader.
    virtual Object read_object() = 0;
    /// Reads a value with no reader's number. `type` is spelled as in a schema, such as "List<Matrix>".
    virtual Object read_bare(std::string_view type) = 0;
    virtual SharedLink read_shared_link() = 0;
    virtual Reference read_reference() = 0;
    [[noreturn]] virtual void refuse(std::string_view reason) = 0;

    /// A number, or an array or struct of them without padding.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    T read() {
        const Blob bytes = read_bytes(sizeof(T));
        if constexpr (std::is_same_v<T, bool>) return bytes.bytes()[0] != 0;
        T value;
        std::memcpy(&value, bytes.bytes().data(), sizeof value);
        return value;
    }

protected:
    ~ContentReader() = default;
};

using TypeReader = std::function<Object(ContentReader&)>;

/// A game's .exe or .dll, or a schema. `name` is for messages.
struct TypeSource {
    std::string name;
    Blob content;
};

/// Copies are cheap. Any number of threads may load with one, if its readers allow that.
class GameTypes {
public:
    /// It knows only the types that many games share: docs/xna.md lists them.
    GameTypes() = default;

    /// docs/xna.md has the language. A type replaces an earlier one of its name. `name` is for messages.
    [[nodiscard]] Result<void> add_schema(std::string_view text, std::string_view name = {});

    /// Their types as the content pipeline stores them, except those that a schema has declared. Give all of
    /// a game's at once, since one may derive from another's. They are read, and never run.
    [[nodiscard]] Result<void> add_assemblies(std::span<const TypeSource> files);

    /// Assemblies and schemas, which it tells apart. The assemblies come first, so that a schema can use and
    /// replace their types.
    [[nodiscard]] Result<void> add_all(std::span<const TypeSource> files);

    /// All that has been added, as one schema.
    std::string schema() const;

    /// `reader` is its .NET name without an assembly: "MyGame.LevelReader". If what it reads is a struct,
    /// give that type's name too, since lists hold structs without their reader's number.
    void add_reader(std::string_view reader, TypeReader read, std::string_view value_type = {});

    struct Known;
    struct Further;

private:
    friend const std::shared_ptr<const Known>& known_of(const GameTypes& types);
    friend auto& further_of(GameTypes& types) { return types.further_; }
    friend const Further* further_of(const GameTypes& types) { return types.further_.get(); }
    std::shared_ptr<const Known> known_;  // Null for the usual ones, which other engines' games never parse.
    std::shared_ptr<const Further> further_;
};

}  // namespace urtext::xna
