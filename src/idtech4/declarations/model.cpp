#include "core/array_builder.hpp"
#include "core/ascii.hpp"
#include "core/work_budget.hpp"
#include "files/names.hpp"
#include "idtech4/declarations/body.hpp"
#include "idtech4/declarations/statements.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {
namespace {

constexpr std::size_t most_blended_files = 3;

ModelDeclaration read_model(const Declarations& declarations, const Declaration& declaration,
                            std::size_t& ancestors);

class ModelReader : Statements {
public:
    ModelReader(Lexer& body, const Declaration& declaration, const Declarations& declarations,
                std::size_t& ancestors)
        : Statements(body, declaration, declarations.dialect(),
                     fmt::format("; the engine gives up the model {}", declaration.name)),
          declarations_(declarations),
          ancestors_(ancestors) {}

    ModelDeclaration read() {
        if (++ancestors_ > limits::declaration_depth)
            fail(ErrorCode::limit, lexer.place(), "a model inherits from itself, or from more than {} others",
                 limits::declaration_depth);
        lexer.expect('{', "model");
        while (!lexer.accept('}')) read_statement();
        model_.is_refused = is_refused();
        model_.warnings = std::move(warnings);
        return std::move(model_);
    }

private:
    using Animation = ModelDeclaration::Animation;

    void read_statement() {
        const std::string word(lexer.read_word("model's keyword"));
        if (!find(Scope::model, word)) refuse(unknown(Scope::model, word, "model's keyword"));
        const std::string keyword = lower_case(word);
        if (keyword == "inherit") {
            inherit(std::string(lexer.read_word("inherit")));
        } else if (keyword == "mesh") {
            model_.mesh = read_file_name("mesh", ".md5mesh");
        } else if (keyword == "skin") {
            model_.skin = lexer.read_word("skin");
        } else if (keyword == "offset") {
            model_.offset = lexer.read_vector<3>("offset");
        } else if (keyword == "channel") {
            read_channel();
        } else if (keyword == "remove") {
            remove(lexer.read_word("remove"));
        } else if (keyword == "anim") {
            read_animation();
        } else {
            const Keywords* const row = find(Scope::model, keyword);
            skip(row ? row->arguments : "r");
        }
    }

    void inherit(const std::string& name) {
        const Declaration* const parent = declarations_.find(DeclarationType::model, name);
        if (parent == nullptr) {
            lacks_parent_ = true;
            return flaw(fmt::format("the game lacks the model {}, which this one inherits from", quote(name)),
                        Code::missing_dependency, name);
        }
        model_ = read_model(declarations_, *parent, ancestors_);
        model_.ancestors.push_back(*parent);
        model_.channel_joints.clear();
        places_.clear();
        for (Animation& animation : model_.animations) {
            animation.is_inherited = true;
            places_.emplace(animation.name, places_.size());
        }
        lacks_parent_ = model_.mesh.empty() &&
                        std::ranges::count(model_.warnings, Code::missing_dependency, &Warning::code) > 0;
        if (model_.is_refused) refuse(fmt::format("it inherits from the broken model {}", quote(name)));
    }

    std::string read_file_name(std::string_view field, std::string_view extension) {
        const bool takes_gltf = rules_of(dialect).gltf_models;
        if (takes_gltf && lexer.accept('[')) {
            while (lexer.read_word("options") != "]") {
            }
        }
        std::string name(lexer.read_word(field));
        if (!name.ends_with(extension) && !(takes_gltf && has_extension_among(name, ".glb .gltf")))
            refuse(
                fmt::format("{}: found {}, expected a name that ends in {}", field, quote(name), extension));
        return name;
    }

    // What a missing parent would have supplied is no second fault.
    void require_mesh(std::string_view keyword) {
        if (model_.mesh.empty() && !lacks_parent_) refuse(fmt::format("{}: a mesh must come first", keyword));
    }

    void read_channel() {
        require_mesh("channel");
        if (!is_listed(" torso legs head eyelids ", read_keyword("channel")))
            refuse(
                fmt::format("channel: found {}, expected torso, legs, head or eyelids", quote(lexer.text())));
        lexer.expect('(', "channel");
        while (lexer.read_word("channel") != ")") {
            if (lexer.kind() != TokenKind::punctuation) model_.channel_joints.emplace_back(lexer.text());
        }
    }

    void remove(std::string_view name) {
        const auto is_named = [&](const Animation& animation) {
            return animation.name == name || without_number(animation.name) == name;
        };
        const auto is_own = [&](const Animation& one) {
            return is_named(one) && !one.is_inherited && !one.overrides;
        };
        if (std::ranges::any_of(model_.animations, is_own))
            refuse(fmt::format("remove: the animation {} is not inherited", quote(name)));
        if (std::erase_if(model_.animations, is_named) == 0 && !lacks_parent_)
            refuse(fmt::format("remove: the model has no animation {}", quote(name)));
        places_.clear();
        for (const Animation& animation : model_.animations) places_.emplace(animation.name, places_.size());
    }

    void read_animation() {
        require_mesh("anim");
        Animation animation{.name = std::string(lexer.read_word("animation's name")), .mesh = model_.mesh};
        animation.line = *lexer.place().line;
        if (without_number(animation.name).size() < 2)
            refuse(fmt::format("animation's name: found {}, expected two characters before any number",
                               quote(animation.name)));
        const auto [place, is_new] = places_.try_emplace(animation.name, model_.animations.size());
        if (is_new) {
            model_.animations.emplace_back();
        } else {
            animation.overrides =
                model_.animations[place->second].is_inherited || model_.animations[place->second].overrides;
            if (!animation.overrides)
                refuse(fmt::format("the animation {} is defined twice", quote(animation.name)));
        }
        do {
            animation.files.push_back(read_file_name("animation's file", ".md5anim"));
        } while (lexer.accept(","));
        if (animation.files.size() > most_blended_files)
            refuse(fmt::format("animation's files: found {}, expected at most {}", animation.files.size(),
                               most_blended_files));
        if (lexer.accept('{')) read_commands(animation);
        model_.animations[place->second] = std::move(animation);
    }

    void read_commands(Animation& animation) {
        while (!lexer.accept('}')) {
            const std::string word(lexer.read_word("animation's keyword"));
            const Keywords* const row = find(Scope::animation, word);
            if (row == nullptr) refuse(unknown(Scope::animation, word, "animation's keyword"));
            word == "frame" ? read_frame(animation) : skip(row ? row->arguments : "r");
        }
    }

    /// Up to a brace. It stays unread.
    std::string rest_of_line() {
        const std::size_t start = lexer.offset();
        std::string text;
        while (lexer.next_on_line() && lexer.text() != "{" && lexer.text() != "}")
            text.append(text.empty() || text.ends_with(" -") ? "" : " ").append(lexer.text());
        lexer.return_to(start);
        return text;
    }

    void read_frame(Animation& animation) {
        const bool takes_list = rules_of(dialect).frame_lists;
        std::vector<std::uint32_t> frames;
        do {
            if (!lexer.next_on_line() || !lexer.is_number() || lexer.as_unsigned() == 0) {
                refuse("frame: expected a number from 1 on");
                return skip("r");
            }
            animation.last_frame = std::max(animation.last_frame, lexer.as_unsigned());
            frames.push_back(lexer.as_unsigned());
        } while (takes_list && lexer.accept(","));
        const std::string text = rest_of_line();
        text_budget_.spend(std::uint64_t{frames.size()} * text.size(), "bytes of frame commands");
        for (const std::uint32_t frame : frames) animation.commands.push_back({frame, text});
        skip("W");
        const std::string command(lexer.text());
        const Keywords* const row = find(Scope::frame, command);
        if (row == nullptr) refuse(unknown(Scope::frame, command, "frame's command"));
        if (row == nullptr || !row->arguments.starts_with('J')) return skip(row ? row->arguments : "r");
        skip("J");
        if (!lexer.text().empty()) animation.joints.emplace_back(lexer.text());
        skip("r");
    }

    const Declarations& declarations_;
    std::size_t& ancestors_;
    ModelDeclaration model_;
    TextMap<std::size_t> places_;  // In the animations, by name.
    bool lacks_parent_ = false;
    WorkBudget text_budget_ = WorkBudget::of(limits::shared_work);
};

ModelDeclaration read_model(const Declarations& declarations, const Declaration& declaration,
                            std::size_t& ancestors) {
    return unwrap(parse_body(declaration, [&](Lexer& lexer) {
        return ModelReader(lexer, declaration, declarations, ancestors).read();
    }));
}

}  // namespace

Result<ModelDeclaration> Declarations::model(std::string_view name) const {
    return guarded({}, [&] {
        std::size_t ancestors = 0;
        return read_model(*this, required(*this, DeclarationType::model, name), ancestors);
    });
}

}  // namespace urtext::idtech4
