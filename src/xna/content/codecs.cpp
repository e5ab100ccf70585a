// From the name of a reader or a type to the code that reads it.
#include "xna/readers/built_in.hpp"

namespace urtext::xna {

void Decoder::refuse_unknown(std::string_view kind, const std::string& name) const {
    fail(ErrorCode::unsupported, place(),
         "the file does not say how the {} {} is laid out; describe it in a schema", kind, name);
}

bool Decoder::is_listed_for(std::string_view reader, const TypeName& type) const {
    return listed_names_.contains(TypeName{std::string(reader), {type}}.text());
}

const Decoder::Codec& Decoder::codec_of_reader(const TypeName& reader) {
    const GameTypes::Known& known = known_of(options_.types);
    for (const std::string& name : {reader.text(), reader.name}) {
        if (const auto own = known.readers.find(name); own != known.readers.end())
            return codec_of({own->second});
    }
    TypeName type = shortened(reader);
    if (!reader.name.starts_with("Microsoft.Xna.Framework.") || !type.name.ends_with("Reader"))
        refuse_unknown("data of the reader", reader.text());
    type.name.resize(type.name.size() - std::string_view("Reader").size());
    if ((type.name == "Reflective" || type.name == "Enum") && type.arguments.size() == 1)
        return codec_of(type.arguments[0]);
    if (type.name == "Array") type.name = "[]";
    return codec_of(type);
}

const Decoder::Codec& Decoder::codec_of(const TypeName& type) {
    const std::string name = type.text();
    if (const auto known = codecs_.find(name); known != codecs_.end()) return known->second;
    // Add the entry before making the codec, since a type may contain itself.
    Codec& codec = codecs_[name];
    codec = make_codec(type);
    codec.name = name;
    return codec;
}

Decoder::Codec Decoder::make_codec(const TypeName& type) {
    const auto& own_types = known_of(options_.types).types;
    const auto own = own_types.find(type.name);
    if (own != own_types.end() && own->second.read)
        return {own->second.is_value, [this, &read = own->second.read] { return read(*this); }};
    if (own != own_types.end() && !own->second.integer_type.empty())
        return make_codec({own->second.integer_type});
    if (own != own_types.end()) return structure_codec(type.name, own->second);
    if (!type.arguments.empty() && argument_count(type.name) == type.arguments.size())
        return collection_codec(type);
    if (const BuiltInType* built_in = built_in_type(type.name); built_in && built_in->read) {
        Codec codec{built_in->is_value, [this, built_in] { return built_in->read(*this); }};
        codec.plain = built_in->plain;
        if (built_in->read_many)
            codec.read_many = [this, built_in](std::size_t count) {
                return built_in->read_many(*this, count);
            };
        return codec;
    }
    // The file does not give an enum's size, which is nearly always four bytes.
    if (is_listed_for("EnumReader", type)) return make_codec({"Int32"});
    // If it is reflective it may be a struct, so the byte that comes next need not be a reader's number.
    return {is_listed_for("ReflectiveReader", type),
            [this, name = type.text()]() -> Object { refuse_unknown("type", name); }};
}

Decoder::Codec Decoder::collection_codec(const TypeName& type) {
    const Codec& first = codec_of(type.arguments.front());
    const Codec& last = codec_of(type.arguments.back());
    if (type.name == "bare") return {true, [this, &first] { return read_with(first); }};
    if (type.name == "Nullable")
        return {true, [this, &first] { return read_boolean() ? read_member(first) : Object(); }};
    if (type.name == "Dictionary") {
        return {false, [this, &first, &last] {
                    Dictionary dictionary;
                    for (std::size_t left = read_count(1, "number of entries"); left > 0; --left) {
                        Object key = read_member(first);
                        dictionary.entries.emplace_back(std::move(key), read_member(last));
                    }
                    return Object::of(std::move(dictionary));
                }};
    }
    return {false, [this, &first] {
                const std::size_t count = read_count(1, "number of elements");
                if (first.read_many) return first.read_many(count);
                ObjectList list;
                list.reserve(std::min<std::size_t>(count, 1 << 13));
                while (list.size() < count) list.push_back(read_member(first));
                return Object::of(std::move(list));
            }};
}

Decoder::Codec Decoder::structure_codec(const std::string& name, const GameType& type) {
    auto layout = std::make_shared<Structure::Layout>(Structure::Layout{.name = name, .payload = payload()});
    std::vector<const Codec*> codecs;
    std::size_t size = 0;
    bool is_plain = true;
    for (const SchemaMember& member : type.members) {
        const PlainValue plain = codecs.emplace_back(&codec_of(member.type))->plain;
        layout->members.push_back(member.name);
        layout->offsets_and_values.emplace_back(std::exchange(size, size + plain.size), plain);
        is_plain = is_plain && plain.size > 0 && !member.is_shared;
    }
    return {type.is_value, [this, &type, layout, codecs, size, is_plain] {
                has_assumed_a_layout_ = has_assumed_a_layout_ || type.is_assumed;
                if (is_plain)
                    return Object::of(
                        Structure::Layout::instance(layout, {}, in.take(size, layout->name).data()));
                ObjectList values(codecs.size());
                for (std::size_t i = 0; i < codecs.size(); ++i)
                    values[i] =
                        type.members[i].is_shared ? Object::of(read_shared_link()) : read_member(*codecs[i]);
                return Object::of(Structure::Layout::instance(layout, std::move(values), nullptr));
            }};
}

}  // namespace urtext::xna
