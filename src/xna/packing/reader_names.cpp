#include "xna/packing/reader_names.hpp"

#include <fmt/ranges.h>

#include "core/failure.hpp"
#include "urtext/core/text.hpp"

namespace urtext::xna {
namespace {

constexpr std::string_view of_system =
    "Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal String Object "
    "TimeSpan DateTime";
constexpr std::string_view of_graphics =
    "Texture Texture2D Texture3D TextureCube SpriteFont VertexDeclaration VertexBuffer IndexBuffer Model "
    "Effect "
    "EffectMaterial BasicEffect SkinnedEffect DualTextureEffect EnvironmentMapEffect AlphaTestEffect";

bool is_among(std::string_view name, std::string_view names) {
    return std::ranges::count(split_words(names), name) > 0;
}

class ReaderNamer {
public:
    ReaderNamer(TypeTable& types, const Header& header) : types_(types), is_old_(header.version < 5) {}

    std::string reader_name(const TypeLayout& layout) const {
        if (layout.name == "TideMap") return "xTile.Pipeline.TideReader, xTile";
        if (layout.name == "BmFont") return "BmFont.XmlSourceReader, BmFont";
        const std::string& name = layout.type.name;
        std::string stem = name == "[]" ? "Array" : name;
        if (name == "[,]") stem = "MultiArray";
        if (layout.first == nullptr && layout.kind != TypeLayout::Kind::built_in) refuse_unlisted(layout);
        const std::string reader =
            fmt::format("Microsoft.Xna.Framework.Content.{}Reader{}", stem, arguments_of(layout));
        // XNA looks for a reader without an assembly only in its main one.
        if (name == "Video") return reader + ", " + xna_assembly(".Video");
        return is_among(name, of_graphics) && !is_old_ ? reader + ", " + xna_assembly(".Graphics") : reader;
    }

private:
    [[noreturn]] static void refuse_unlisted(const TypeLayout& layout) {
        malformed({},
                  "no reader is listed for {0}; add one to \"readers\", such as {{\"type\": "
                  "\"Microsoft.Xna.Framework.Content.{1}Reader`1[[{0}, ASSEMBLY]]\", \"version\": 0}}",
                  layout.name, layout.kind == TypeLayout::Kind::enumeration ? "Enum" : "Reflective");
    }

    std::string xna_assembly(std::string_view part) const {
        return is_old_ ? fmt::format(
                             "Microsoft.Xna.Framework{}, Version=3.1.0.0, Culture=neutral, "
                             "PublicKeyToken=6d5c3888ef60e27d",
                             part == ".Video" ? part : "")
                       : fmt::format(
                             "Microsoft.Xna.Framework{}, Version=4.0.0.0, Culture=neutral, "
                             "PublicKeyToken=842cf8be1de50553",
                             part);
    }

    std::string arguments_of(const TypeLayout& layout) const {
        std::vector<std::string> arguments;
        for (const TypeName& argument : layout.type.arguments) {
            const auto [name, assembly] = qualified(types_.of(argument));
            arguments.push_back(fmt::format("[{}, {}]", name, assembly));
        }
        return arguments.empty() ? "" : fmt::format("`{}[{}]", arguments.size(), fmt::join(arguments, ","));
    }

    /// Its full name, and its assembly.
    std::pair<std::string, std::string> qualified(const TypeLayout& layout) const {
        const std::string& name = layout.type.name;
        const std::string system = fmt::format(
            "mscorlib, Version={}.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089", is_old_ ? 2 : 4);
        if (layout.first != nullptr && name.starts_with('[')) {
            const auto [element, assembly] = qualified(*layout.first);
            return {element + name, assembly};
        }
        if (layout.first != nullptr)
            return {fmt::format("System.{}{}{}", name == "Nullable" ? "" : "Collections.Generic.", name,
                                arguments_of(layout)),
                    system};
        if (is_among(name, of_system)) return {"System." + name, system};
        if (is_among(name, of_graphics))
            return {"Microsoft.Xna.Framework.Graphics." + name, xna_assembly(".Graphics")};
        if (layout.kind == TypeLayout::Kind::built_in && layout.is_value)
            return {fmt::format("Microsoft.Xna.Framework.{}{}", name == "Color" && is_old_ ? "Graphics." : "",
                                name),
                    xna_assembly("")};
        const std::size_t number = types_.reader_of(layout);
        const ListedReader* const listed = number == 0 ? nullptr : &types_.list().readers[number - 1];
        if (listed == nullptr || listed->name.arguments.size() != 1 ||
            !listed->name.arguments[0].arguments.empty() || listed->assemblies.empty())
            refuse_unlisted(layout);
        return {listed->name.arguments[0].name, listed->assemblies[0]};
    }

    TypeTable& types_;
    bool is_old_;
};

}  // namespace

std::size_t needed_reader(TypeTable& types, const TypeLayout& layout, const Header& header) {
    if (const std::size_t listed = types.reader_of(layout); listed != 0) return listed;
    if (layout.kind == TypeLayout::Kind::bare || layout.kind == TypeLayout::Kind::boxed)
        malformed({}, "{} is a way to store a type, and no type", layout.type.name);
    const std::size_t number = types.add_reader({ReaderNamer(types, header).reader_name(layout), 0, {}});
    // A collection's reader asks for those of its elements, even if it has none.
    for (const TypeLayout* const element : {layout.first, layout.last}) {
        if (element != nullptr && element->name != "Object" && element->name != "Texture")
            needed_reader(types, *element, header);
    }
    return number;
}

}  // namespace urtext::xna
