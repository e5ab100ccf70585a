#include "xna/content/reading.hpp"

#include "core/unless_broken.hpp"
#include "xna/content/usual_types.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

bool is_given(const TypeName& type, const TypeScope& scope) {
    const GameType* const own = scope.find(type);
    return (own != nullptr ? own->origin <= GameType::Origin::assembly : is_built_in(type.name)) &&
           std::ranges::all_of(type.arguments,
                               [&](const TypeName& argument) { return is_given(argument, scope); });
}

TypeScope declared_for(std::span<const ListedReader> readers, const GameTypes& types,
                       std::shared_ptr<const KnownTypes> first = {}) {
    TypeScope scope{{known_of(types)}};
    if (first) scope.layers.insert(scope.layers.begin(), std::move(first));
    std::set<std::string> assemblies;
    bool lacks_type = false;
    for (const ListedReader& reader : readers) {
        if (!is_of_framework(reader.name.name) || is_given(type_named_by(reader.name), scope)) continue;
        lacks_type = true;
        assemblies.insert(reader.assemblies.begin(), reader.assemblies.end());
    }
    if (lacks_type && further_of(types) != nullptr)
        scope.layers.push_back(further_of(types)->find({assemblies.begin(), assemblies.end()}));
    // Before the user's, which has the sample's types too, but not its readers of old.
    scope.layers.insert(scope.layers.begin(), renamed_skinning_types(readers));
    std::erase(scope.layers, nullptr);
    return scope;
}

/// A file does not give an enum's size, but the pipeline lists the reader of its integer after its own,
/// unless that is listed already.
class EnumWidths {
public:
    EnumWidths(std::span<const ListedReader> readers, const TypeScope& scope) {
        std::set<std::string> seen;
        for (std::size_t i = 0; i < readers.size(); ++i) {
            if (shortened(readers[i].name.name) != "EnumReader") continue;
            const TypeName type = type_named_by(readers[i].name);
            const GameType* const own = scope.find(type);
            if (is_built_in(type.name) || (own != nullptr && own->origin != GameType::Origin::external) ||
                !seen.insert(type.name).second)
                continue;
            std::vector<std::string> integers{"Int32", "Byte", "Int16", "Int64"};
            if (const std::string next =
                    i + 1 < readers.size() ? type_named_by(readers[i + 1].name).name : "";
                is_integer(next)) {
                std::erase_if(integers, [&](const std::string& other) {
                    return built_in_type(other)->plain.size == built_in_type(next)->plain.size;
                });
                integers.insert(integers.begin(), next);
            }
            enums_.emplace_back(type.name, std::move(integers));
        }
    }

    /// All the widths of the first three.
    std::size_t guess_count() const { return std::size_t{1} << 2 * std::min<std::size_t>(enums_.size(), 3); }

    /// Guess 0 is the likeliest.
    TypeScope added_to(TypeScope scope, std::size_t guess) const {
        if (enums_.empty()) return scope;
        auto known = std::make_shared<KnownTypes>();
        for (const auto& [name, integers] : enums_)
            known->types[name] = {.is_value = true,
                                  .origin = GameType::Origin::assumed,
                                  .integer_type = integers[std::exchange(guess, guess / 4) % 4]};
        scope.layers.push_back(std::move(known));
        return scope;
    }

private:
    std::vector<std::pair<std::string, std::vector<std::string>>> enums_;
};

class PayloadReader {
public:
    PayloadReader(const Container& container, std::string_view name, const AssetOptions& options)
        : container_(container),
          name_(name),
          options_(options),
          objects_(payload_reader(container)),
          list_(read_reader_list(objects_)) {}

    Reading read() const { return read(declared_for(list_.readers, options_.types)); }

    Reading read(const TypeScope& declared) const {
        const EnumWidths widths(list_.readers, declared);
        Attempt first = attempt(widths.added_to(declared, 0));
        for (std::size_t guess = 1; !first.is_exact && guess < widths.guess_count(); ++guess) {
            if (Attempt other = attempt(widths.added_to(declared, guess)); other.is_exact)
                return std::move(*other.reading);
        }
        if (!first.reading && first.doubtful_tag) {
            if (std::optional<Reading> rest =
                    without_tag(widths.added_to(declared, 0), *first.doubtful_tag)) {
                rest->asset.warnings.push_back(
                    {Place{std::string(name_), rest->unread_tag->offset},
                     "the model's tag is left out: " + first.reading.error().message,
                     Code::unsupported_file});
                rest->asset.is_whole = false;
                return std::move(*rest);
            }
        }
        return unwrap(std::move(first.reading));
    }

private:
    struct Attempt {
        Result<Reading> reading;
        bool is_exact = false;
        /// Where the root model's tag starts, if that may be to blame.
        std::optional<Reader> doubtful_tag = {};
    };

    Attempt attempt(const TypeScope& scope, std::optional<UnreadTag> unread_tag = {}) const {
        TypeTable types(list_, scope);
        Decoder decoder(container_, name_, options_, types, objects_);
        decoder.unread_tag = unread_tag;
        Attempt made{guarded(name_, [&] { return Reading{decoder.decode(), scope, unread_tag}; })};
        if (!made.reading && is_fatal(made.reading.error())) throw Failure(made.reading.error());
        made.is_exact = made.reading && decoder.in.remaining() == 0;
        if (!made.reading &&
            (made.reading.error().code == ErrorCode::unsupported || decoder.has_used_unproven_type()))
            made.doubtful_tag = decoder.tag_start;
        return made;
    }

    static bool is_resource_of_model(const TypeLayout* layout) {
        return layout != nullptr && layout->kind == TypeLayout::Kind::built_in &&
               (layout->name.ends_with("Buffer") || layout->name.ends_with("Effect") ||
                layout->name == "EffectMaterial");
    }

    /// Whether the shared resources run from there to the last byte.
    bool has_shared_at(const Reader& start, TypeTable& types, WorkBudget& budget) const {
        if (list_.shared_count == 0 || start.remaining() == 0) return list_.shared_count == start.remaining();
        const std::size_t number = start.rest()[0];
        if (number == 0 || number > list_.readers.size() || !is_resource_of_model(types.of_reader(number)))
            return false;
        Decoder probe(container_, name_, options_, types, start);
        const std::optional<Asset> found = unless_broken(guarded({}, [&] { return probe.decode_shared(); }));
        constexpr std::uint64_t steps_of_a_failure = 256;
        if (!budget.covers(steps_of_a_failure + probe.in.offset() - start.offset())) return false;
        const auto is_garbled = [](const auto& reference) {
            return std::ranges::any_of(reference->name, [](unsigned char c) { return c < ' '; });
        };
        return found && probe.in.remaining() == 0 && std::ranges::none_of(found->shared, &Object::is_null) &&
               std::ranges::none_of(found->references, is_garbled);
    }

    /// A tag has no length, but the buffers and effects that follow it can be told. Nothing if they are not
    /// found within the budget.
    std::optional<Reading> without_tag(const TypeScope& scope, const Reader& tag) const {
        TypeTable types(list_, scope);
        WorkBudget budget(container_.payload.size());
        for (std::size_t size = 1; size <= tag.remaining() && budget.covers(1); ++size) {
            if (!has_shared_at(Reader(tag.rest().subspan(size), tag.offset() + size), types, budget))
                continue;
            if (!budget.covers(container_.payload.size())) break;
            if (Attempt rest = attempt(scope, UnreadTag{tag.offset(), size}); rest.is_exact)
                return std::move(*rest.reading);
        }
        return std::nullopt;
    }

    const Container& container_;
    std::string_view name_;
    const AssetOptions& options_;
    Reader objects_;
    ReaderList list_;
};

}  // namespace

TypeScope scope_for(std::span<const ListedReader> readers, const GameTypes& types,
                    std::shared_ptr<const KnownTypes> first) {
    const TypeScope declared = declared_for(readers, types, std::move(first));
    return EnumWidths(readers, declared).added_to(declared, 0);
}

Reading read_payload(const Container& container, std::string_view name, const AssetOptions& options) {
    return PayloadReader(container, name, options).read();
}

Reading read_payload(const Container& container, std::string_view name, const TypeScope& scope) {
    const AssetOptions options;
    return PayloadReader(container, name, options).read(scope);
}

Result<Outline> outline_of(const Container& container, std::string_view name) {
    return guarded(name, [&] {
        Reader in = payload_reader(container);
        const ReaderList list = read_reader_list(in);
        Outline outline{.shared_count = list.shared_count};
        constexpr std::string_view built_in = "Microsoft.Xna.Framework.Content.";
        for (const ListedReader& reader : list.readers)
            outline.readers.push_back(
                reader.name.text().substr(reader.name.name.starts_with(built_in) ? built_in.size() : 0));
        const std::uint32_t root = read_varint(in, "root's reader");
        if (root > list.readers.size())
            malformed(at_byte(in.offset()), "root's reader: found {}, but there are {}", root,
                      list.readers.size());
        if (root > 0) outline.root_reader = outline.readers[root - 1];
        return outline;
    });
}

Result<Asset> parse_asset(const Container& container, std::string_view name, const AssetOptions& options) {
    return guarded(name, [&] { return read_payload(container, name, options).asset; });
}

}  // namespace urtext::xna
