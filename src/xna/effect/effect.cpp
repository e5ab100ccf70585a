#include "core/array_builder.hpp"
#include "core/typed_text.hpp"
#include "xna/effect/effect_parser.hpp"
#include "xna/effect/value_reader.hpp"

namespace urtext::xna {
namespace {

constexpr std::uint32_t xna_header_tag = 0xbcf00bcf;
constexpr std::uint32_t effect_tag = 0xfeff0901;
constexpr std::uint32_t no_index = 0xffffffff;

std::optional<std::endian> order_of_signature(Bytes bytes) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const std::uint32_t tag =
            bytes.size() < 4 ? 0 : Reader(bytes).read<std::uint32_t>("signature", order);
        if (tag == xna_header_tag || tag == effect_tag) return order;
    }
    return std::nullopt;
}

std::endian byte_order_of(Reader code) {
    const Place place = at_byte(code.offset());
    if (const std::optional<std::endian> order = order_of_signature(code.rest())) return *order;
    if (has_monogame_signature(code.rest()))
        fail(ErrorCode::unsupported, place,
             "this is one of MonoGame's own effects (MGFX), and not a Direct3D 9 one");
    malformed(place, "effect's signature: found {:#010x}, expected {:#x} or {:#x}",
              code.read<std::uint32_t>("signature"), effect_tag, xna_header_tag);
}

// Skips the signature, and XNA's header if any, which only repeats which samplers each pass sets.
Reader effect_proper(Reader code, std::endian order) {
    if (code.read<std::uint32_t>("signature", order) == effect_tag) return code;
    Reader proper = code.from(code.read<std::uint32_t>("offset of the effect", order), "effect");
    if (const auto tag = proper.read<std::uint32_t>("effect's signature", order); tag != effect_tag)
        malformed(at_byte(proper.offset() - 4), "effect's signature: found {:#010x}, expected {:#x}", tag,
                  effect_tag);
    return proper;
}

class EffectParser {
public:
    EffectParser(Reader body, std::uint32_t tables_offset, std::endian order, const Blob& owner)
        : owner_(owner),
          budget_(body.remaining()),
          values_(body, order, budget_),
          tables_(body.from(tables_offset, "tables")),
          most_objects_(body.remaining() / 4) {
        effect_.is_for_xbox = order == std::endian::big;
    }

    Effect parse() {
        const std::size_t parameter_count = values_.count(tables_, 4, "number of parameters");
        const std::size_t technique_count = values_.count(tables_, 3, "number of techniques");
        word("unused word");
        values_.object_count = word("number of objects");
        if (values_.object_count > most_objects_)
            malformed(last_word(), "number of objects: found {}, which the effect is too small for",
                      values_.object_count);
        effect_.objects.resize(values_.object_count);
        while (effect_.parameters.size() < parameter_count) parse_parameter();
        while (effect_.techniques.size() < technique_count) parse_technique();

        const std::size_t plain_count = values_.count(tables_, 2, "number of plain records");
        const std::size_t bound_count = values_.count(tables_, 6, "number of bound records");
        std::ranges::sort(values_.shader_objects);
        for (std::size_t i = 0; i < plain_count; ++i) parse_plain_record();
        for (std::size_t i = 0; i < bound_count; ++i) parse_bound_record();
        if (effect_.is_for_xbox) drop_numeric_states();
        return std::move(effect_);
    }

private:
    std::uint32_t word(std::string_view field) { return values_.word(tables_, field); }
    Place last_word() const { return at_byte(tables_.offset() - 4); }

    template <class Items>
    auto& one_of(Items& items, std::uint32_t index, std::uint64_t offset, std::string_view field) {
        if (index >= items.size())
            malformed(at_byte(offset), "record's {}: found {}, but there are {}", field, index, items.size());
        return items[index];
    }

    Reader padded_data() {
        const std::uint32_t size = word("record's size");
        const Reader data = tables_.section(size, "record");
        tables_.take(std::min<std::size_t>(-size % 4, tables_.remaining()), "padding");
        return data;
    }

    static std::string_view text_of(const Reader& data) {
        const std::string_view text = as_text(data.rest());
        return text.substr(0, text.find('\0'));
    }

    void parse_parameter() {
        EffectParameter parameter{values_.value(tables_)};
        parameter.flags = word("parameter's flags");
        parameter.annotations =
            values_.annotations(tables_, values_.count(tables_, 2, "number of annotations"));
        parameter_numbers_.emplace(parameter.name, effect_.parameters.size());
        effect_.parameters.push_back(std::move(parameter));
    }

    // A technique and a pass start alike. The result is the number of its parts.
    std::size_t parse_heading(auto& item, std::string_view parts) {
        item.name = values_.text(values_.follow(tables_, "name"));
        const std::size_t annotation_count = values_.count(tables_, 2, "number of annotations");
        const std::size_t part_count = values_.count(tables_, 3, parts);
        item.annotations = values_.annotations(tables_, annotation_count);
        return part_count;
    }

    void parse_technique() {
        EffectTechnique& technique = effect_.techniques.emplace_back();
        for (std::size_t left = parse_heading(technique, "number of passes"); left > 0; --left) {
            EffectPass& pass = technique.passes.emplace_back();
            pass.states = values_.states(tables_, parse_heading(pass, "number of states"), false);
        }
    }

    // An object may have several records. An empty one leaves it as it is, and otherwise the last stands.
    void parse_plain_record() {
        const std::uint32_t number = word("record's object");
        EffectObject& object = one_of(effect_.objects, number, tables_.offset() - 4, "object");
        const Reader data = padded_data();
        if (data.remaining() == 0) return;
        if (std::ranges::binary_search(values_.shader_objects, number)) {
            object.shader = std::make_shared<const Shader>(read_shader(data, owner_, budget_));
        } else {
            object.text = text_of(data);
        }
    }

    EffectState& bound_state() {
        const std::uint64_t offset = tables_.offset();
        const std::uint32_t technique = word("record's technique");
        const std::uint32_t owner = word("record's pass or parameter");
        const std::uint32_t element = word("record's element");
        std::vector<EffectState>& states =
            technique == no_index
                ? one_of(one_of(effect_.parameters, owner, offset + 4, "parameter").samplers,
                         element == no_index ? 0 : element, offset + 8, "sampler")
                : one_of(one_of(effect_.techniques, technique, offset, "technique").passes, owner, offset + 4,
                         "pass")
                      .states;
        return one_of(states, word("record's state"), offset + 12, "state");
    }

    void parse_bound_record() {
        EffectState& state = bound_state();
        const std::uint32_t kind = word("record's kind");
        if (kind > 2) malformed(last_word(), "record's kind: found {}, expected 0 to 2", kind);
        Reader data = padded_data();
        if (data.remaining() == 0) return;
        state.shader = nullptr;
        state.parameter.reset();
        state.expression = nullptr;
        if (kind == 0 && is_shader(state.value.type)) {
            state.shader = std::make_shared<const Shader>(read_shader(data, owner_, budget_));
            return;
        }
        if (kind > 0)
            state.parameter = parameter_named(
                kind == 1 ? data : data.section(values_.word(data, "length of a name"), "name"));
        if (kind != 1 && !effect_.is_for_xbox)
            state.expression = std::make_shared<const Preshader>(read_preshader(data, budget_));
    }

    void drop_numeric_states() {
        const auto drop = [](std::vector<EffectState>& states) {
            std::erase_if(states, [](const EffectState& state) {
                return !is_shader(state.value.type) && !is_texture(state.value.type);
            });
        };
        for (EffectParameter& parameter : effect_.parameters) std::ranges::for_each(parameter.samplers, drop);
        for (EffectTechnique& technique : effect_.techniques)
            std::ranges::for_each(technique.passes, drop, &EffectPass::states);
    }

    std::size_t parameter_named(const Reader& name) const {
        const auto found = parameter_numbers_.find(text_of(name));
        if (found == parameter_numbers_.end())
            malformed(at_byte(name.offset()), "a state refers to {}, which is no parameter",
                      quote(text_of(name)));
        return found->second;
    }

    const Blob& owner_;
    WorkBudget budget_;
    ValueReader values_;
    Reader tables_;
    std::size_t most_objects_;
    Effect effect_;
    TextMap<std::size_t> parameter_numbers_;
};

}  // namespace

bool has_effect_signature(Bytes bytes) {
    return order_of_signature(bytes).has_value();
}

Effect read_effect(Reader code, const Blob& owner) {
    const std::endian order = byte_order_of(code);
    Reader proper = effect_proper(code, order);
    const auto tables_offset = proper.read<std::uint32_t>("offset of the tables", order);
    Effect effect =
        EffectParser(proper.section(proper.remaining(), "effect"), tables_offset, order, owner).parse();
    effect.code = owner.share(code.rest());
    return effect;
}

Result<Effect> parse_effect(const Blob& code, std::string_view name) {
    return guarded(name, [&] { return read_effect(Reader(code.bytes()), code); });
}

}  // namespace urtext::xna
