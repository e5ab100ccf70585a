#include "formats/xna/shader_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "urtext/xna/assembly.hpp"
#include "urtext/xna/glsl.hpp"

namespace urtext::formats {
namespace {

using xna::Shader;

/// What any file system takes.
std::string plain_name(std::string_view name, std::size_t index) {
    constexpr std::size_t longest = 64;
    std::string plain(name.substr(0, longest));
    std::ranges::replace_if(plain, [](char c) { return to_lower(c) == to_upper(c) && !is_digit(c); }, '_');
    return plain.empty() ? std::to_string(index) : plain;
}

/// A vertex shader passes on what `partner` reads, or without one all that it writes.
Result<std::string> glsl_source(const Shader& shader, const Shader* partner) {
    return translate(shader).map([&](const xna::GlslShader& own) {
        constexpr auto dialect = xna::GlslDialect::desktop_330;
        if (shader.stage == xna::ShaderStage::pixel) return to_program({}, own, dialect).pixel;
        xna::GlslShader reader{.stage = xna::ShaderStage::pixel, .inputs = own.outputs};
        if (partner != nullptr) reader = translate(*partner).value_or(reader);
        return to_program(own, reader, dialect).vertex;
    });
}

class ShaderFiles {
public:
    ShaderFiles(Exporter& exporter, const std::string& label)
        : exporter_(exporter), prefix_(label.empty() ? "" : label + '.') {}

    std::string free_label(const std::string& name, xna::ShaderStage of_stage) {
        const std::string_view stage = of_stage == xna::ShaderStage::pixel ? "ps" : "vs";
        std::string label = fmt::format("{}{}.{}", prefix_, name, stage);
        if (const int uses = ++uses_[lower_case(label)]; uses > 1)
            label = fmt::format("{}{}-{}.{}", prefix_, name, uses, stage);
        return label;
    }

    void add(const std::string& name, const Shader& shader, const Shader* partner = nullptr) {
        const std::string label = free_label(name, shader.stage);
        exporter_.add_listing(label, ".asm", [&] { return disassemble(shader); });
        exporter_.add_listing(label, ".glsl", [&] { return glsl_source(shader, partner); });
    }

    void add_pass(const std::string& name, const xna::EffectPass& pass) {
        std::map<xna::ShaderStage, const Shader*> last;
        for (const xna::EffectState& state : pass.states) {
            if (state.shader) last[state.shader->stage] = state.shader.get();
        }
        const Shader* const pixel =
            last.contains(xna::ShaderStage::pixel) ? last.at(xna::ShaderStage::pixel) : nullptr;
        for (const auto& [stage, shader] : last) add(name, *shader, pixel);
    }

private:
    Exporter& exporter_;
    std::string prefix_;
    std::map<std::string, int> uses_;
};

}  // namespace

void add_shader_files(Exporter& exporter, const std::string& label, const xna::Effect& effect) {
    if (effect.is_for_xbox) return;
    ShaderFiles files(exporter, label);
    for (std::size_t t = 0; t < effect.techniques.size(); ++t) {
        const xna::EffectTechnique& technique = effect.techniques[t];
        for (std::size_t p = 0; p < technique.passes.size(); ++p)
            files.add_pass(plain_name(technique.name, t) + '.' + plain_name(technique.passes[p].name, p),
                           technique.passes[p]);
    }
    std::set<std::uint32_t> written;  // Any number of elements may name one shader.
    for (std::size_t p = 0; p < effect.parameters.size(); ++p) {
        const xna::EffectParameter& parameter = effect.parameters[p];
        for (std::size_t i = 0; is_shader(parameter.type) && i < parameter.words.size(); ++i) {
            const auto& shader = effect.objects[parameter.words[i]].shader;
            if (shader && written.insert(parameter.words[i]).second)
                files.add(fmt::format("{}.{}", plain_name(parameter.name, p), i), *shader);
        }
    }
}

void add_shader_files(Exporter& exporter, const std::string& label, const xna::MonoGameEffect& effect) {
    std::vector<std::string> names(effect.shaders.size());
    for (std::size_t t = 0; t < effect.techniques.size(); ++t) {
        const auto& [technique, passes] = effect.techniques[t];
        for (std::size_t p = 0; p < passes.size(); ++p) {
            for (const std::optional<std::size_t> shader :
                 {passes[p].vertex_shader, passes[p].pixel_shader}) {
                if (shader && names[*shader].empty())
                    names[*shader] = plain_name(technique, t) + '.' + plain_name(passes[p].name, p);
            }
        }
    }
    ShaderFiles files(exporter, label);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const xna::MonoGameEffect::Shader& shader = effect.shaders[i];
        const std::string_view bytecode = shader.code.text().starts_with("DXBC") ? ".dxbc" : ".bin";
        exporter.add(files.free_label(names[i].empty() ? std::to_string(i) : names[i], shader.stage),
                     effect.profile == 0 ? ".glsl" : bytecode, [&] { return shader.code; });
    }
}

}  // namespace urtext::formats
