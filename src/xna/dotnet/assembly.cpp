#include "xna/dotnet/assembly.hpp"

#include "core/work_budget.hpp"
#include "xna/dotnet/metadata.hpp"

namespace urtext::xna {
namespace {

// The kinds of type in a signature, but for those of `primitives`.
enum class Element : std::uint8_t {
    pointer = 0x0f,
    by_reference = 0x10,
    value_type = 0x11,
    reference_type = 0x12,
    parameter = 0x13,
    grid = 0x14,
    instance = 0x15,
    object = 0x1c,
    array = 0x1d,
    required_modifier = 0x1f,
    optional_modifier = 0x20,
};

constexpr auto primitives =
    std::to_array<std::string_view>({"", "", "Boolean", "Char", "SByte", "Byte", "Int16", "UInt16", "Int32",
                                     "UInt32", "Int64", "UInt64", "Single", "Double", "String"});

// Fields and methods have these flags alike.
constexpr std::uint32_t access_bits = 7;
constexpr std::uint32_t public_access = 6;
constexpr std::uint32_t static_member = 0x10;

constexpr std::string_view marking_attribute = "Microsoft.Xna.Framework.Content.ContentSerializerAttribute";
constexpr std::string_view ignoring_attribute =
    "Microsoft.Xna.Framework.Content.ContentSerializerIgnoreAttribute";

std::string_view read_attribute_text(Reader& arguments) {
    constexpr std::uint8_t null = 0xff;
    if (!arguments.rest().empty() && arguments.rest()[0] == null)
        return as_text(arguments.take(1, "text")).substr(1);
    return as_text(arguments.take(Metadata::read_compressed(arguments), "text"));
}

/// ContentSerializer's arguments are all named, and each is a Boolean or a String.
bool asks_for_sharing(Reader arguments) {
    arguments.take(2, "attribute's prolog");
    for (auto left = arguments.read<std::uint16_t>("number of an attribute's arguments"); left > 0; --left) {
        const std::uint8_t type = arguments.read<std::array<std::uint8_t, 2>>("attribute's argument")[1];
        const std::string_view name = read_attribute_text(arguments);
        if (type >= primitives.size() || primitives[type] != "Boolean") {
            read_attribute_text(arguments);
        } else if (arguments.read<std::uint8_t>("attribute's argument") != 0 && name == "SharedResource") {
            return true;
        }
    }
    return false;
}

class AssemblyParser {
public:
    explicit AssemblyParser(Bytes file) : tables_(file), budget_(file.size()) {}

    Assembly parse() {
        Assembly assembly;
        for_each_row(Table::assembly, [&](Row row) { assembly.name = text(row, 7); });
        for_each_row(Table::assembly_ref, [&](Row row) { assembly.references.push_back(text(row, 6)); });
        index_owners();
        for_each_row(Table::type_def, [&](Row row) { assembly.types.push_back(read_type(row)); });
        return assembly;
    }

private:
    using Index = std::multimap<Row, Row>;

    void for_each_row(Table table, const auto& use) const {
        for (std::uint32_t number = 1; number <= tables_.size_of(table); ++number) use(Row{table, number});
    }

    /// Any number of rows may share a name, a signature or a run.
    void spend(std::size_t steps) { budget_.spend(steps, "steps for what the assembly's rows share"); }

    std::string text(Row row, std::size_t column) {
        const std::string_view found = tables_.text(row, column);
        spend(found.size());
        return std::string(found);
    }

    std::vector<Row> run(Row row, std::size_t column) {
        std::vector<Row> rows = tables_.run(row, column);
        spend(16 * rows.size());
        return rows;
    }

    /// The rows that belong to `owner`, in their table's order.
    std::vector<Row> rows_of(const Index& index, Row owner) {
        std::vector<Row> rows;
        for (auto [entry, end] = index.equal_range(owner); entry != end; ++entry)
            rows.push_back(entry->second);
        spend(rows.size());
        return rows;
    }

    void index_owners() {
        const auto index = [&](Table table, std::size_t owner_column, Index& owned) {
            for_each_row(table, [&](Row row) { owned.emplace(tables_.link(row, owner_column), row); });
        };
        index(Table::nested_class, 0, nestings_);
        index(Table::generic_parameter, 2, parameters_);
        index(Table::property_map, 0, property_maps_);
        index(Table::method_semantics, 2, accessors_);
        index(Table::attribute, 0, attributes_);
        index(Table::constant, 1, constants_);
        for_each_row(Table::type_def, [&](Row type) {
            for (const Row method : run(type, 5)) types_of_methods_.emplace(method, type);
        });
    }

    static void check_depth(std::size_t depth) {
        if (depth > limits::object_depth)
            fail(ErrorCode::limit, {}, "a type has more than {} levels", limits::object_depth);
    }

    /// Of a TypeDef or a TypeRef.
    std::string full_name(Row type, std::size_t depth = 0) {
        check_depth(depth);
        Row outer = type.table == Table::type_ref ? tables_.link(type, 0) : Row();
        if (const auto nesting = nestings_.find(type); nesting != nestings_.end())
            outer = tables_.link(nesting->second, 1);
        if (outer.table == type.table && outer.number != 0)
            return full_name(outer, depth + 1) + '+' + text(type, 1);
        const std::string space = text(type, 2);
        return space.empty() ? text(type, 1) : space + '.' + text(type, 1);
    }

    TypeUse use_of(Row type, bool is_value, std::size_t depth) {
        if (type.table != Table::type_spec) return {full_name(type), is_value};
        Reader signature = tables_.blob(type, 0);
        return read_use(signature, depth + 1);
    }

    void skip_shape(Reader& signature) {
        Metadata::read_compressed(signature);
        // Its sizes, then its lower bounds.
        for (int list = 0; list < 2; ++list) {
            const std::uint32_t count = Metadata::read_compressed(signature);
            spend(count);
            for (std::uint32_t i = 0; i < count; ++i) Metadata::read_compressed(signature);
        }
    }

    TypeUse read_use(Reader& signature, std::size_t depth) {
        check_depth(depth);
        spend(32);
        const auto number = signature.read<std::uint8_t>("signature");
        if (number < primitives.size() && !primitives[number].empty())
            return {"System." + std::string(primitives[number]), primitives[number] != "String"};
        TypeUse use{"System.IntPtr", true};
        switch (const auto element = static_cast<Element>(number)) {
            case Element::value_type:
            case Element::reference_type:
                return use_of(Metadata::read_type_row(signature), element == Element::value_type, depth);
            case Element::object: return {"System.Object"};
            case Element::parameter: return {fmt::format("!{}", Metadata::read_compressed(signature))};
            case Element::array: return {"[]", false, {read_use(signature, depth + 1)}};
            case Element::grid:
                use = {"[,]", false, {read_use(signature, depth + 1)}};
                skip_shape(signature);
                break;
            case Element::instance:
                use = read_use(signature, depth + 1);
                for (std::uint32_t left = Metadata::read_compressed(signature); left > 0; --left)
                    use.arguments.push_back(read_use(signature, depth + 1));
                break;
            case Element::required_modifier:
            case Element::optional_modifier:
                Metadata::read_type_row(signature);
                return read_use(signature, depth + 1);
            case Element::pointer:
            case Element::by_reference: read_use(signature, depth + 1); break;
            default: break;
        }
        return use;
    }

    void read_attributes(Row row, DeclaredMember& member) {
        for (const Row attribute : rows_of(attributes_, row)) {
            const Row constructor = tables_.link(attribute, 1);
            Row type = constructor.table == Table::member_ref ? tables_.link(constructor, 0) : Row();
            if (const auto own = types_of_methods_.find(constructor); own != types_of_methods_.end())
                type = own->second;
            if (type.table != Table::type_def && type.table != Table::type_ref) continue;
            const std::string name = full_name(type);
            member.is_ignored = member.is_ignored || name == ignoring_attribute;
            if (name != marking_attribute) continue;
            const Reader arguments = tables_.blob(attribute, 2);
            spend(arguments.remaining());
            member.is_marked = true;
            member.is_shared = asks_for_sharing(arguments);
        }
    }

    void add_property(Row property, DeclaredType& type) {
        constexpr std::uint32_t setter = 1;
        constexpr std::uint32_t getter = 2;
        constexpr std::uint32_t virtual_method = 0x40;
        constexpr std::uint32_t new_slot = 0x100;
        DeclaredMember member{text(property, 1)};
        type.fills_existing_objects =
            type.fills_existing_objects || member.name == "CanDeserializeIntoExistingObject";
        bool can_read = false;
        for (const Row accessor : rows_of(accessors_, property)) {
            const std::uint32_t flags = tables_.number(tables_.link(accessor, 1), 2);
            if ((flags & static_member) != 0 || (flags & (virtual_method | new_slot)) == virtual_method)
                return;
            const bool is_public = (flags & access_bits) == public_access;
            if (tables_.number(accessor, 0) == getter)
                std::tie(can_read, member.is_public) = std::pair(true, is_public);
            if (tables_.number(accessor, 0) == setter)
                std::tie(member.can_write, member.has_hidden_setter) = std::pair(true, !is_public);
        }
        Reader signature = tables_.blob(property, 2);
        signature.take(1, "signature");
        if (const bool is_indexer = Metadata::read_compressed(signature) > 0; is_indexer || !can_read) return;
        member.type = read_use(signature, 0);
        read_attributes(property, member);
        type.members.push_back(std::move(member));
    }

    void add_constant(Row field, DeclaredType& type) {
        for (const Row constant : rows_of(constants_, field)) {
            const std::uint32_t kind = tables_.number(constant, 0) & 0xff;
            const Bytes bytes = tables_.blob(constant, 2).rest();
            if (kind >= primitives.size() || bytes.empty() || bytes.size() > 8) continue;
            const bool is_negative =
                (primitives[kind] == "SByte" || primitives[kind].starts_with("Int")) && bytes.back() >= 0x80;
            std::int64_t value = is_negative ? -1 : 0;
            std::memcpy(&value, bytes.data(), bytes.size());
            type.constants.push_back({text(field, 1), value});
        }
    }

    void add_field(Row field, DeclaredType& type) {
        constexpr std::uint32_t read_only = 0x20;
        const std::uint32_t flags = tables_.number(field, 0);
        if ((flags & static_member) != 0) return add_constant(field, type);
        Reader signature = tables_.blob(field, 2);
        signature.take(1, "signature");
        DeclaredMember member{text(field, 1), read_use(signature, 0), true,
                              (flags & access_bits) == public_access, (flags & read_only) == 0};
        read_attributes(field, member);
        type.members.push_back(std::move(member));
    }

    DeclaredType read_type(Row row) {
        constexpr std::uint32_t interface_type = 0x20;
        constexpr std::uint32_t abstract_type = 0x80;
        constexpr std::uint32_t sealed_type = 0x100;
        const std::uint32_t flags = tables_.number(row, 0);
        DeclaredType type{full_name(row), (flags & interface_type) != 0, (flags & abstract_type) != 0,
                          (flags & sealed_type) != 0};
        if (const Row base = tables_.link(row, 3); base.number != 0) type.base = use_of(base, false, 0);
        for (const Row parameter : rows_of(parameters_, row)) type.parameters.push_back(text(parameter, 3));
        for (const Row map : rows_of(property_maps_, row)) {
            for (const Row property : run(map, 1)) add_property(property, type);
        }
        for (const Row field : run(row, 4)) add_field(field, type);
        return type;
    }

    Metadata tables_;
    WorkBudget budget_;
    Index nestings_, parameters_, property_maps_, accessors_, attributes_, constants_;
    std::map<Row, Row> types_of_methods_;
};

}  // namespace

Result<Assembly> parse_assembly(const Blob& file, std::string_view name) {
    return guarded(name, [&] { return AssemblyParser(file.bytes()).parse(); });
}

}  // namespace urtext::xna
