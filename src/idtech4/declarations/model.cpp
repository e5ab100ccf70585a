#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "idtech4/declarations/body.hpp"

namespace urtext::idtech4 {
namespace {

// An animation's name may end in a number: "idle2" is one of the "idle" that the game chooses among.
bool is_variant_of(std::string_view animation, std::string_view name) {
    return animation == name || animation.substr(0, animation.find_last_not_of("0123456789") + 1) == name;
}

class ModelReader {
public:
    explicit ModelReader(const Declarations& declarations) : declarations_(declarations) {}

    ModelDeclaration read(const Declaration& declaration) {
        return unwrap(parse_body(declaration, [&](Lexer& lexer) {
            if (++ancestors_ > limits::declaration_depth)
                fail(ErrorCode::limit, lexer.place(),
                     "a model inherits from itself, or from more than {} others", limits::declaration_depth);
            Draft draft;
            lexer.expect('{', "model");
            while (!lexer.accept('}')) read_statement(lexer, draft);
            return std::move(draft.model);
        }));
    }

private:
    struct Draft {
        ModelDeclaration model;
        std::size_t inherited = 0;  // The first animations, which one of the same name replaces.
    };

    void read_statement(Lexer& lexer, Draft& draft) {
        const std::string keyword = lower_case(lexer.read_word("model's keyword"));
        ModelDeclaration& model = draft.model;
        if (keyword == "inherit") {
            const std::string name(lexer.read_word("inherit"));
            const Declaration& parent = required(declarations_, DeclarationType::model, name, lexer.place());
            model = read(parent);
            model.ancestors.push_back(parent);
            draft.inherited = model.animations.size();
        } else if (keyword == "mesh") {
            model.mesh = lexer.read_word("mesh");
        } else if (keyword == "skin") {
            model.skin = lexer.read_word("skin");
        } else if (keyword == "offset") {
            model.offset = lexer.read_vector<3>("offset");
        } else if (keyword == "channel") {
            while (lexer.read_word("channel") != ")") {
            }
        } else if (keyword == "remove") {
            const std::string_view name = lexer.read_word("remove");
            const auto is_removed = [&](const auto& animation) {
                return is_variant_of(animation.name, name);
            };
            draft.inherited -= static_cast<std::size_t>(
                std::ranges::count_if(std::span(model.animations).first(draft.inherited), is_removed));
            std::erase_if(model.animations, is_removed);
        } else if (keyword == "anim") {
            read_animation(lexer, draft);
        } else {
            lexer.unexpected("model's keyword", "inherit, mesh, skin, offset, channel, remove or anim");
        }
    }

    static void read_animation(Lexer& lexer, Draft& draft) {
        ModelDeclaration::Animation animation{std::string(lexer.read_word("animation's name"))};
        do {
            animation.files.emplace_back(lexer.read_word("animation's file"));
        } while (lexer.accept(","));
        if (lexer.accept('{')) lexer.skip_block();

        const auto inherited = std::span(draft.model.animations).first(draft.inherited);
        const auto replaced =
            std::ranges::find(inherited, animation.name, &ModelDeclaration::Animation::name);
        (replaced != inherited.end() ? *replaced : draft.model.animations.emplace_back()) =
            std::move(animation);
    }

    const Declarations& declarations_;
    std::size_t ancestors_ = 0;
};

}  // namespace

Result<ModelDeclaration> Declarations::model(std::string_view name) const {
    return guarded({},
                   [&] { return ModelReader(*this).read(required(*this, DeclarationType::model, name)); });
}

}  // namespace urtext::idtech4
