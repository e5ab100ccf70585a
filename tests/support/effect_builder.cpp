#include "support/effect_builder.hpp"

#include <algorithm>
#include <bit>

#include "support/xnb_builder.hpp"

namespace urtext::testing {
namespace {

using namespace xna;

constexpr std::uint32_t no_number = 0xffffffff;

std::string padded(std::string bytes) {
    bytes.resize((bytes.size() + 3) / 4 * 4);
    return bytes;
}

class EffectWriter {
public:
    explicit EffectWriter(const BuiltEffect& effect) : effect_(effect) {}

    std::string write() {
        std::string tables =
            words(effect_.parameters.size(), effect_.techniques.size(), 0, effect_.object_count);
        for (std::size_t number = 0; const BuiltValue& parameter : effect_.parameters) {
            tables += value(parameter, {no_number, number++, 0}) + words(0, parameter.annotations.size());
            for (const BuiltValue& annotation : parameter.annotations) tables += value(annotation, {});
        }
        for (std::size_t technique = 0; const auto& [name, passes] : effect_.techniques) {
            tables += words(text(name), 0, passes.size());
            for (std::size_t number = 0; const BuiltPass& pass : passes) {
                tables += words(text(pass.name), 0);
                tables += states(pass.states, {technique, number++, no_number});
            }
            ++technique;
        }
        tables += words(effect_.plain_records.size(), bound_count_);
        for (const BuiltRecord& record : effect_.plain_records)
            tables += words(record.number, record.bytes.size()) + padded(record.bytes);
        return (effect_.has_xna_header ? words(0xbcf00bcf, 16, 0, 0) : "") + words(0xfeff0901, pool_.size()) +
               pool_ + tables + bound_;
    }

private:
    using Owner = std::array<std::size_t, 3>;

    template <class... Numbers>
    std::string words(Numbers... numbers) const {
        std::string bytes = bytes_of(static_cast<std::uint32_t>(numbers)...);
        for (auto word = bytes.begin(); effect_.is_big_endian && word != bytes.end(); word += 4)
            std::reverse(word, word + 4);
        return bytes;
    }

    std::size_t place(const std::string& bytes) {
        pool_ += padded(bytes);
        return pool_.size() - padded(bytes).size();
    }

    std::size_t text(const std::string& name) {
        return name.empty() ? 0 : place(words(name.size() + 1) + name + '\0');
    }

    std::string type_record(const ValueType& type) {
        const std::size_t name = text(type.name);
        std::string record = words(type.type, type.kind, name, text(type.semantic), type.elements);
        if (type.kind == ParameterClass::structure) record += words(type.members.size());
        for (const ValueType& member : type.members) record += type_record(member);
        if (type.kind == ParameterClass::vector) return record + words(type.columns, type.rows);
        return type.kind < ParameterClass::object ? record + words(type.rows, type.columns) : record;
    }

    std::string value(const BuiltValue& built, const Owner& owner) {
        std::string data = is_sampler(built.type.type) ? states(built.sampler, owner) : "";
        for (const std::uint32_t word : built.words) data += words(word);
        const std::size_t type = place(type_record(built.type));
        return words(type, place(data));
    }

    std::string states(const std::vector<BuiltState>& all, const Owner& owner) {
        std::string bytes = words(all.size());
        for (std::size_t number = 0; number < all.size(); ++number) {
            bytes += words(all[number].id, all[number].index) + value(all[number].value, {});
            for (const BuiltRecord& record : all[number].records) {
                bound_ += words(owner[0], owner[1], owner[2], number, record.number, record.bytes.size()) +
                          padded(record.bytes);
                ++bound_count_;
            }
        }
        return bytes;
    }

    const BuiltEffect& effect_;
    std::string pool_ = std::string(4, '\0');
    std::string bound_;
    std::size_t bound_count_ = 0;
};

std::string operand_words(const PreshaderOperand& operand) {
    return (operand.index ? bytes_of(1, *operand.index) : bytes_of(0)) + bytes_of(operand.place);
}

}  // namespace

std::string build_effect(const BuiltEffect& effect) {
    return EffectWriter(effect).write();
}

BuiltValue floats_value(std::string name, std::int32_t rows, std::int32_t columns,
                        const std::vector<float>& numbers) {
    const ParameterClass one_row = columns > 1 ? ParameterClass::vector : ParameterClass::scalar;
    const auto elements = static_cast<std::int32_t>(numbers.size()) / (rows * columns);
    BuiltValue value{{ParameterType::single,
                      rows > 1 ? ParameterClass::row_matrix : one_row,
                      std::move(name),
                      {},
                      elements > 1 ? elements : 0,
                      rows,
                      columns}};
    for (const float number : numbers) value.words.push_back(std::bit_cast<std::uint32_t>(number));
    return value;
}

BuiltValue integer_value(std::uint32_t number) {
    return {{ParameterType::integer, ParameterClass::row_matrix, {}, {}, 0, 1, 1}, {number}};
}

BuiltValue object_value(ParameterType type, std::string name, std::uint32_t object) {
    return {{type, ParameterClass::object, std::move(name)}, std::vector(is_sampler(type) ? 0 : 1, object)};
}

std::string shader_comment(std::string_view tag, std::string content) {
    content = padded(std::move(content));
    return bytes_of(static_cast<std::uint32_t>(0xfffe | (content.size() / 4 + 1) << 16)).append(tag) +
           content;
}

std::string constant_table(const std::vector<ShaderConstant>& constants) {
    const auto small = [](auto number) { return static_cast<std::uint16_t>(number); };
    std::string table = bytes_of(28, 0, 0, static_cast<std::uint32_t>(constants.size()), 28, 0, 0);
    std::string pool;
    for (const ShaderConstant& constant : constants) {
        const auto offset = static_cast<std::uint32_t>(28 + 20 * constants.size() + pool.size());
        table += bytes_of(offset + 16, constant.set, small(constant.registers.first),
                          small(constant.registers.count), small(0), offset, 0);
        pool += bytes_of(small(constant.kind), small(constant.type), small(constant.rows),
                         small(constant.columns), small(constant.elements), small(0), 0);
        pool += padded(constant.name + '\0');
    }
    return shader_comment("CTAB", table + pool);
}

std::string build_preshader(const Preshader& preshader) {
    std::string literals = bytes_of(static_cast<std::uint32_t>(preshader.literals.size()));
    for (const double literal : preshader.literals) append(literals, literal);
    std::string code = bytes_of(static_cast<std::uint32_t>(preshader.instructions.size()));
    for (const PreshaderInstruction& step : preshader.instructions) {
        append(code, (step.first_source_is_scalar ? 1U << 31 : 0) | step.operation << 20 | step.components,
               static_cast<std::uint32_t>(step.sources.size()));
        for (const PreshaderOperand& source : step.sources) code += operand_words(source);
        code += operand_words(step.destination);
    }
    return bytes_of(0x46580200) + constant_table(preshader.inputs) + shader_comment("CLIT", literals) +
           shader_comment("FXLC", code) + bytes_of(0xffff);
}

BuiltEffect sample_effect() {
    using enum ParameterType;
    using namespace std::string_literals;
    const ShaderConstant light{"lightDir", RegisterSet::single, {2, 1}, ParameterClass::vector, single, 1, 3,
                               1};
    const std::string half_light =
        build_preshader({{light},
                         {0.5},
                         {{0x205,
                           3,
                           true,
                           {{{PreshaderTable::literal, 0}}, {{PreshaderTable::input, 8}}},
                           {{PreshaderTable::output, 0}}}}});
    // vs_2_0: mov oPos, v0. ps_1_4: def c1, 0, 0, 0, 1; texcrd r0.rgb, t0.
    const std::string vertex_code = bytes_of(0xfffe0200) + constant_table({light}) +
                                    shader_comment("PRES", half_light) +
                                    bytes_of(0x02000001, 0xc00f0000, 0x90e40000, 0xffff);
    const std::string pixel_code =
        bytes_of(0xffff0104, 81, 0xa00f0001, 0xffff, 0.f, 0.f, 1.f, 64, 0x80070000, 0xb0e40000, 0xffff);

    BuiltValue light_direction = floats_value("lightDir", 1, 3, {1, 2, 3});
    light_direction.type.semantic = "DIRECTION";
    light_direction.annotations = {object_value(string, "UIName", 1)};
    BuiltValue fog{{nothing, ParameterClass::structure, "fog"}, {std::bit_cast<std::uint32_t>(0.25f), 7}};
    fog.type.members = {floats_value("density", 1, 1, {0}).type, integer_value(0).type};
    BuiltValue sky_sampler = object_value(sampler_cube, "skySampler");
    sky_sampler.sampler = {{164, object_value(texture), {{1, "sky\0"s}}}, {169, integer_value(2)}};
    BuiltValue shaders{{vertex_shader, ParameterClass::object, "shaders", {}, 2}, {3, 4}};

    const std::vector<BuiltState> first{
        {13, integer_value(1)},
        {146, object_value(vertex_shader), {{0, vertex_code}}},
        {147, object_value(pixel_shader), {{0, bytes_of(0xffff0200, 0xffff)}, {0, pixel_code}, {0, ""}}},
        {160, floats_value("", 1, 4, {0, 0, 0, 0}), {{0, half_light}}, 5},
        {178, object_value(sampler), {{1, "skySampler\0"s}}, 1}};
    const std::vector<BuiltState> second{
        {146, object_value(vertex_shader), {{2, sized("shaders\0"s) + half_light}}}};
    return {{light_direction, floats_value("bone", 4, 3, std::vector<float>(24)), fog,
             object_value(texture, "sky", 2), sky_sampler, shaders},
            {{"Lit", {{"First", first}, {"Second", second}}}, {"Empty", {}}},
            {{1, "old\0"s}, {1, "Light\0"s}, {2, ""}, {3, vertex_code}, {3, ""}, {4, vertex_code}}};
}

}  // namespace urtext::testing
