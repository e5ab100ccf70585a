// From a type's layout to its objects.
#include "core/sizes.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {

Object Decoder::read_with(const TypeLayout& layout) {
    if (++depth_ > limits::object_depth)
        fail(ErrorCode::limit, place(), "objects lie more than {} deep", limits::object_depth);
    budget.spend(4, "objects, at 4 steps each");
    Object object = read_unguarded(layout);
    --depth_;
    return object;
}

Object Decoder::read_unguarded(const TypeLayout& layout) {
    using enum TypeLayout::Kind;
    switch (layout.kind) {
        case built_in:
        case enumeration: return layout.built_in->read(*this);
        case in_code: return layout.own->read(*this);
        case structure: return read_structure(layout);
        case list: return read_elements(*layout.first, read_count(in, 1, "number of elements"));
        case grid: return read_grid(layout);
        case dictionary: return read_dictionary(layout);
        case nullable: return read_boolean() ? read_member(*layout.first) : Object();
        case bare: return read_with(*layout.first);
        case boxed: return read_object_as(layout.first->name);
        case unknown: break;
    }
    types_.refuse(layout, place());
}

Object Decoder::read_elements(const TypeLayout& element, std::size_t count) {
    if (element.built_in != nullptr && element.built_in->read_many != nullptr)
        return element.built_in->read_many(*this, count);
    ObjectList list;
    list.reserve(std::min<std::size_t>(count, 1 << 13));
    while (list.size() < count) list.push_back(read_member(element));
    return Object::of(std::move(list));
}

Object Decoder::read_grid(const TypeLayout& layout) {
    MultiArray array{read_lengths(in)};
    array.elements = read_elements(*layout.first, to_size(element_count(array.lengths)));
    return Object::of(std::move(array));
}

Object Decoder::read_dictionary(const TypeLayout& layout) {
    Dictionary dictionary;
    for (std::size_t left = read_count(in, 1, "number of entries"); left > 0; --left) {
        Object key = read_member(*layout.first);
        dictionary.entries.emplace_back(std::move(key), read_member(*layout.last));
    }
    return Object::of(std::move(dictionary));
}

const Decoder::Shape& Decoder::shape_of(const TypeLayout& layout) {
    Shape& shape = shapes_[&layout];
    if (shape.layout) return shape;
    Structure::Layout made{.name = std::string(without_global(layout.type.name)), .payload = payload()};
    std::size_t size = 0;
    bool is_plain = true;
    for (const TypeLayout::Member& member : types_.members_of(layout)) {
        const PlainValue plain =
            member.layout->built_in != nullptr ? member.layout->built_in->plain : PlainValue();
        made.members.push_back(member.name);
        made.offsets_and_values.emplace_back(std::exchange(size, size + plain.size), plain);
        is_plain = is_plain && plain.size > 0 && !member.is_shared;
    }
    if (layout.own->origin != GameType::Origin::given && unproven_ == nullptr) unproven_ = &layout;
    shape = {std::make_shared<const Structure::Layout>(std::move(made)),
             is_plain ? std::optional(size) : std::nullopt};
    return shape;
}

Object Decoder::read_structure(const TypeLayout& layout) {
    const Shape& shape = shape_of(layout);
    if (shape.plain_size)
        return Object::of(
            Structure::Layout::instance(shape.layout, {}, in.take(*shape.plain_size, layout.name).data()));
    const std::vector<TypeLayout::Member>& members = types_.members_of(layout);
    ObjectList values(members.size());
    for (std::size_t i = 0; i < members.size(); ++i)
        values[i] = members[i].is_shared ? Object::of(read_shared_link()) : read_member(*members[i].layout);
    return Object::of(Structure::Layout::instance(shape.layout, std::move(values), nullptr));
}

}  // namespace urtext::xna
