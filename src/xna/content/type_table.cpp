#include "xna/content/type_table.hpp"

#include "xna/content/usual_types.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

TypeLayout::Kind kind_of_collection(std::string_view name) {
    using enum TypeLayout::Kind;
    if (name == "bare") return bare;
    if (name == "boxed") return boxed;
    if (name == "Nullable") return nullable;
    if (name == "Dictionary") return dictionary;
    return name == "[,]" ? grid : list;
}

}  // namespace

const GameType* TypeScope::find(const TypeName& type) const {
    const GameType* best = nullptr;
    // One that is declared without parameters serves for any arguments.
    for (const std::string& key : {key_of(type.name, type.arguments.size()), type.name}) {
        for (const auto& layer : layers) {
            const auto found = layer->types.find(key);
            if (found != layer->types.end() && (best == nullptr || found->second.origin < best->origin))
                best = &found->second;
        }
        if (best != nullptr) break;
    }
    return best;
}

const std::string* TypeScope::type_read_by(const TypeName& reader) const {
    for (const auto& layer : layers) {
        for (const std::string& name : {reader.text(), reader.name}) {
            if (const auto own = layer->readers.find(name); own != layer->readers.end()) return &own->second;
        }
    }
    return nullptr;
}

TypeName TypeScope::read_type(std::string_view text) const {
    Result<TypeName> type = guarded({}, [&] { return read_schema_type(text, {}); });
    for (auto layer = layers.begin(); !type && layer != layers.end(); ++layer)
        type = guarded({}, [&] { return read_schema_type(text, **layer); });
    return unwrap(std::move(type));
}

TypeTable::TypeTable(ReaderList list, TypeScope scope)
    : list_{{}, list.shared_count}, scope_(std::move(scope)) {
    for (ListedReader& reader : list.readers) add_reader(std::move(reader));
}

std::size_t TypeTable::add_reader(ListedReader reader) {
    if (shortened(reader.name.name) == "ReflectiveReader")
        reflective_.emplace(type_named_by(reader.name).text(),
                            reader.assemblies.empty() ? "" : reader.assemblies.back());
    list_.readers.push_back(std::move(reader));
    read_by_readers_.emplace_back();
    return list_.readers.size();
}

const TypeLayout& TypeTable::of(const TypeName& type) {
    // What a reference leads to does not change how it is stored.
    if (type.name == "ExternalReference" && !type.arguments.empty()) return of({type.name});
    const auto [entry, is_new] = layouts_.try_emplace(type.text());
    if (is_new) {
        entry->second = {type, entry->first};
        fill(entry->second);
    }
    return entry->second;
}

void TypeTable::fill(TypeLayout& layout) {
    using enum TypeLayout::Kind;
    const TypeName& type = layout.type;
    layout.own = scope_.find(type);
    if (layout.own != nullptr && (layout.own->origin != GameType::Origin::external ||
                                  (layout.own->can_be_reflected && reflective_.contains(layout.name)))) {
        layout.is_value = layout.own->is_value;
        layout.built_in = built_in_type(layout.own->integer_type);
        layout.kind = layout.built_in != nullptr ? enumeration : structure;
        if (layout.own->read) layout.kind = in_code;
    } else if (!type.arguments.empty() && argument_count(type.name) == type.arguments.size()) {
        layout.first = &of(type.arguments.front());
        layout.last = &of(type.arguments.back());
        layout.kind = kind_of_collection(type.name);
        layout.is_value = layout.kind == bare || layout.kind == boxed || layout.kind == nullable;
    } else if (const BuiltInType* const found = built_in_type(type.name);
               found != nullptr && found->read != nullptr) {
        layout.kind = built_in;
        layout.built_in = found;
        layout.is_value = found->is_value;
    } else {
        // If it is reflective it may be a struct, so the byte that comes next need not be a reader's number.
        layout.is_value = layout.own != nullptr ? layout.own->is_value : reflective_.contains(layout.name);
    }
}

const TypeLayout* TypeTable::read_by(const TypeName& reader) {
    if (const std::string* const name = scope_.type_read_by(reader)) {
        const TypeLayout& layout = of({*name});
        if (layout.own != nullptr && layout.own->origin != GameType::Origin::external) return &layout;
    }
    if (const std::string_view usual = type_of_usual_reader(reader.name); !usual.empty())
        return &of({std::string(usual)});
    return reader.name.starts_with("Microsoft.Xna.Framework.") ? &of(type_named_by(reader)) : nullptr;
}

const TypeLayout* TypeTable::of_reader(std::size_t number) {
    std::optional<const TypeLayout*>& layout = read_by_readers_[number - 1];
    if (!layout) layout = read_by(list_.readers[number - 1].name);
    return *layout;
}

std::pair<std::size_t, const TypeLayout*> TypeTable::read_reader(Reader& in, std::string_view field) {
    const std::uint64_t start = in.offset();
    const std::size_t number = read_varint(in, field);
    if (number == 0) return {};
    if (number > list_.readers.size())
        malformed(at_byte(start), "{}: found reader {}, but there are {}", field, number,
                  list_.readers.size());
    const TypeLayout* const layout = of_reader(number);
    if (layout == nullptr)
        fail(ErrorCode::unsupported, at_byte(in.offset()),
             "{} is a hand-written reader, so only its code says how the data is laid out; describe it in a "
             "schema",
             list_.readers[number - 1].name.text());
    return {number, layout};
}

std::size_t TypeTable::reader_of(const TypeLayout& layout) {
    while (indexed_readers_ < list_.readers.size()) {
        ++indexed_readers_;
        first_readers_.try_emplace(of_reader(indexed_readers_), indexed_readers_);
    }
    const auto found = first_readers_.find(&layout);
    return found == first_readers_.end() ? 0 : found->second;
}

const std::vector<TypeLayout::Member>& TypeTable::members_of(const TypeLayout& layout) {
    if (!layout.members) {
        std::vector<TypeLayout::Member> members;
        add_members(layout, 0, members);
        layout.members = std::move(members);
    }
    return *layout.members;
}

void TypeTable::add_members(const TypeLayout& layout, std::size_t depth,
                            std::vector<TypeLayout::Member>& members) {
    if (depth > limits::object_depth)
        fail(ErrorCode::limit, {}, "{} has more than {} base classes", layout.name, limits::object_depth);
    if (layout.kind != TypeLayout::Kind::structure) refuse(layout, {});
    const std::vector<TypeName>& arguments = layout.type.arguments;
    if (layout.own->base) add_members(of(substituted(*layout.own->base, arguments)), depth + 1, members);
    member_count_ += layout.own->members.size();
    if (member_count_ > limits::type_members)
        fail(ErrorCode::limit, {}, "the file's types have more than {} members", limits::type_members);
    for (const SchemaMember& member : layout.own->members)
        members.push_back({member.name, &of(substituted(member.type, arguments)), member.is_shared});
}

void TypeTable::refuse(const TypeLayout& layout, const Place& place) const {
    std::string remedy = "describe it in a schema";
    if (const auto listed = reflective_.find(layout.name);
        listed != reflective_.end() && !listed->second.empty())
        remedy += fmt::format(", or give the game's assembly {}", listed->second);
    if (layout.own != nullptr && !layout.own->lack.empty())
        remedy = fmt::format("{}; describe it in a schema", layout.own->lack);
    fail(ErrorCode::unsupported, place, "the file does not say how the type {} is laid out; {}", layout.name,
         remedy);
}

}  // namespace urtext::xna
