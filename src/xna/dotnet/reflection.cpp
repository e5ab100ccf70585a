#include "xna/dotnet/reflection.hpp"

#include <set>

#include "core/ascii.hpp"
#include "core/work_budget.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

/// Where the runtimes' reflective readers differ.
struct Runtime {
    std::string_view assembly;
    bool takes_hidden_setters;
    /// If the member holds an object that can be filled.
    bool takes_read_only_fields;
    /// Whatever it holds, and even if it cannot be written.
    bool takes_all_marked;
};

constexpr auto runtimes = std::to_array<Runtime>({{"MonoGame.Framework", true, false, true},
                                                  {"Xna.Framework", true, false, true},
                                                  {"FNA", false, false, true},
                                                  {"Microsoft.Xna.Framework", false, true, false}});

bool is_part_of(const Runtime& runtime, std::string_view assembly) {
    return assembly.starts_with(runtime.assembly) &&
           (assembly.size() == runtime.assembly.size() || assembly[runtime.assembly.size()] == '.');
}

const Runtime& runtime_of(std::span<const Assembly> assemblies) {
    const auto is_used = [&](const Runtime& runtime) {
        const auto is_it = [&](std::string_view name) { return is_part_of(runtime, name); };
        return std::ranges::any_of(assemblies, [&](const Assembly& one) {
            return is_it(one.name) || std::ranges::any_of(one.references, is_it);
        });
    };
    return *std::find_if(runtimes.begin(), runtimes.end() - 1, is_used);
}

bool derives_from(const DeclaredType& type, std::string_view base) {
    return type.base && type.base->name == base;
}

bool is_value_type(const DeclaredType& type) {
    return derives_from(type, "System.ValueType") || derives_from(type, "System.Enum");
}

bool is_nameable(std::string_view name) {
    return is_schema_word(name) && is_schema_word(shortened(name));
}

/// `name` as a word that `taken` lacks, and from now on has.
std::string free_word(std::string name, std::set<std::string>& taken) {
    if (!is_schema_word(name))
        std::ranges::replace_if(name, [](char c) { return to_lower(c) == to_upper(c) && !is_digit(c); }, '_');
    if (name.empty() || taken.contains(name)) name += fmt::format("_{}", taken.size());
    while (!taken.insert(name).second) name += '_';
    return name;
}

class Reflector {
public:
    explicit Reflector(std::span<const Assembly> assemblies) : runtime_(runtime_of(assemblies)) {
        for (const Assembly& assembly : assemblies) {
            for (const DeclaredType& type : assembly.types) {
                if (!is_of_framework(type.name) && is_nameable(type.name))
                    declared_.emplace(type.name, &type);
            }
        }
    }

    KnownTypes reflect() && {
        std::set<const DeclaredType*> readers;
        for (const auto& [name, type] : declared_) {
            if (note_if_reader(*type)) readers.insert(type);
        }
        for (const auto& [name, type] : declared_) {
            const bool is_code = type->is_interface || (type->is_abstract && type->is_sealed) ||
                                 readers.contains(type) || derives_from(*type, "System.MulticastDelegate") ||
                                 derives_from(*type, "System.Attribute");
            if (!is_code) add(*type, 0);
        }
        for (const auto& [name, hand_written] : hand_written_) add_reader(hand_written);
        known_.types.merge(mentioned_);
        return std::move(known_);
    }

private:
    struct HandWritten {
        TypeUse type;
        std::vector<const DeclaredType*> readers = {};
    };

    const DeclaredType* find(const std::string& name) const {
        const auto found = declared_.find(name);
        return found == declared_.end() ? nullptr : found->second;
    }

    /// Whether it derives from ContentTypeReader<T>. It then notes T.
    bool note_if_reader(const DeclaredType& reader) {
        std::vector<const TypeUse*> bases;
        for (const DeclaredType* type = &reader;
             type != nullptr && type->base && bases.size() < limits::object_depth;
             type = find(type->base->name))
            bases.push_back(&*type->base);
        if (bases.empty() ||
            !bases.back()->name.starts_with("Microsoft.Xna.Framework.Content.ContentTypeReader"))
            return false;
        if (reader.is_abstract || bases.back()->arguments.size() != 1) return true;
        const TypeUse* read = bases.back()->arguments.data();
        for (bases.pop_back(); !bases.empty() && read->name.starts_with('!'); bases.pop_back()) {
            const std::size_t number = parameter_number(read->name);
            if (number < bases.back()->arguments.size()) read = &bases.back()->arguments[number];
        }
        if (!is_of_framework(read->name) && is_nameable(read->name))
            hand_written_.try_emplace(read->name, HandWritten{*read})
                .first->second.readers.push_back(&reader);
        return true;
    }

    void add_reader(const HandWritten& hand_written) {
        const TypeUse& use = hand_written.type;
        const std::string name = shortened(use.name);
        const auto [entry, is_new] =
            known_.types.try_emplace(key_of(name, use.arguments.size()), external(use));
        GameType& type = entry->second;
        type.can_be_reflected = !is_new;
        type.origin = GameType::Origin::external;
        type.lack = fmt::format("it has a hand-written reader, {}", hand_written.readers[0]->name);
        for (const DeclaredType* const reader : hand_written.readers)
            known_.readers.emplace(reader->name, name);
    }

    static GameType external(const TypeUse& use) {
        GameType type{use.is_value, GameType::Origin::external};
        for (std::size_t i = 1; i <= use.arguments.size(); ++i)
            type.parameters.push_back(fmt::format("T{}", i));
        // These two store nothing at all.
        if (use.name.starts_with("System.Collections.ObjectModel.") &&
            (shortened(use.name) == "Collection" || shortened(use.name) == "ReadOnlyCollection"))
            type.origin = GameType::Origin::assembly;
        return type;
    }

    TypeName name_of_use(const TypeUse& use, const DeclaredType& user) {
        const bool is_array = use.name == "[]" || use.name == "[,]";
        if (use.name.starts_with('!') && parameter_number(use.name) < user.parameters.size())
            return {use.name};
        if (!is_array && !is_nameable(use.name))
            return use.is_value ? name_of_use({"System.IntPtr", true}, user) : TypeName{"Object"};
        TypeName type{shortened(use.name)};
        const DeclaredType* const declared = find(use.name);
        // An enum within a generic class has its parameters, and no use for them.
        if (declared != nullptr && derives_from(*declared, "System.Enum")) return type;
        for (const TypeUse& argument : use.arguments) type.arguments.push_back(name_of_use(argument, user));
        if (is_built_in(type.name))
            return argument_count(type.name) == type.arguments.size() ? type : TypeName{"Object"};
        GameType lacking = external(use);
        if (declared == nullptr && !is_of_framework(use.name))
            lacking.lack = "the assembly that declares it was not given";
        mentioned_.try_emplace(key_of(type.name, type.arguments.size()), std::move(lacking));
        return type;
    }

    /// Whether a reader can fill an object that a member holds already, and so needs no way to set it.
    bool can_be_filled(const TypeUse& use) const {
        if (use.is_value || use.name.starts_with('[') || use.name.starts_with('!')) return false;
        if (const auto own = hand_written_.find(use.name); own != hand_written_.end())
            return own->second.readers[0]->fills_existing_objects;
        if (const DeclaredType* const declared = find(use.name)) return !declared->is_interface;
        const std::string name = shortened(use.name);
        if (is_built_in(name)) return name == "List" || name == "Dictionary";
        // A reference does not say what it refers to, but an interface is named so.
        const std::string_view last = std::string_view(name).substr(name.find_last_of(".+") + 1);
        return last.size() < 2 || last[0] != 'I' || to_lower(last[1]) == last[1];
    }

    bool is_stored(const DeclaredMember& member) const {
        if (member.is_ignored) return false;
        if (member.is_marked)
            return runtime_.takes_all_marked || member.can_write || can_be_filled(member.type);
        if (!member.is_public || (member.has_hidden_setter && !runtime_.takes_hidden_setters)) return false;
        return member.can_write ||
               ((!member.is_field || runtime_.takes_read_only_fields) && can_be_filled(member.type));
    }

    static GameType enum_of(const DeclaredType& declared) {
        GameType type{true, GameType::Origin::assembly};
        const std::string integer = declared.members.empty() ? "" : shortened(declared.members[0].type.name);
        if (!is_integer(integer)) return {true, GameType::Origin::external};
        type.integer_type = integer;
        std::set<std::string> names;
        for (const auto& [name, value] : declared.constants)
            type.constants.push_back({free_word(name, names), value});
        return type;
    }

    /// Gives the names that it inherits.
    std::set<std::string> add_base(const DeclaredType& declared, GameType& type, std::size_t depth) {
        std::set<std::string> names;
        if (!declared.base || type.is_value || declared.base->name == "System.Object") return names;
        TypeName base = name_of_use(*declared.base, declared);
        if (is_built_in(base.name) || base.name.starts_with('!')) {
            type.members.push_back({{"bare", {std::move(base)}}, free_word("Items", names)});
            return names;
        }
        type.base = std::move(base);
        for (const DeclaredType* ancestor = find(declared.base->name); ancestor != nullptr;
             ancestor = ancestor->base ? find(ancestor->base->name) : nullptr) {
            const GameType& inherited = add(*ancestor, ++depth);
            budget_.spend(inherited.members.size(), "members that classes inherit");
            for (const SchemaMember& member : inherited.members) names.insert(member.name);
        }
        return names;
    }

    const GameType& add(const DeclaredType& declared, std::size_t depth) {
        if (depth > limits::object_depth)
            fail(ErrorCode::limit, {}, "{} has more than {} base classes", declared.name,
                 limits::object_depth);
        const bool is_enum = derives_from(declared, "System.Enum");
        const std::string key = key_of(shortened(declared.name), is_enum ? 0 : declared.parameters.size());
        if (const auto known = known_.types.find(key); known != known_.types.end()) return known->second;
        if (is_enum) return known_.types[key] = enum_of(declared);
        GameType type{is_value_type(declared), GameType::Origin::assembly};
        std::set<std::string> parameters;
        for (const std::string& parameter : declared.parameters)
            type.parameters.push_back(
                free_word(shortened(parameter) == parameter && find(parameter) == nullptr ? parameter : "T",
                          parameters));
        std::set<std::string> names = add_base(declared, type, depth);
        for (const DeclaredMember& member : declared.members) {
            if (is_stored(member))
                type.members.push_back(
                    {name_of_use(member.type, declared), free_word(member.name, names), member.is_shared});
        }
        return known_.types[key] = std::move(type);
    }

    const Runtime& runtime_;
    std::map<std::string, const DeclaredType*> declared_;
    /// By the type that is read.
    std::map<std::string, HandWritten> hand_written_;
    KnownTypes known_;
    decltype(KnownTypes::types) mentioned_;
    WorkBudget budget_ = WorkBudget::of(limits::type_members);
};

}  // namespace

KnownTypes reflected_types(std::span<const Assembly> assemblies) {
    return Reflector(assemblies).reflect();
}

bool is_xna_runtime(std::string_view assembly) {
    return std::ranges::any_of(runtimes,
                               [&](const Runtime& runtime) { return is_part_of(runtime, assembly); });
}

}  // namespace urtext::xna
