// Finding the declarations in a file. Like the engine, it survives a fault where it can.
#include "idtech4/declarations/split.hpp"

#include "core/typed_text.hpp"
#include "idtech4/names.hpp"

namespace urtext::idtech4 {
namespace {

struct TypeKeyword {
    std::string_view word;
    DialectSet dialects = in::all;
};

constexpr DialectSet with_pdas = in::doom_games | in::quake4;

// In the order of DeclarationType.
constexpr auto type_keywords = std::to_array<TypeKeyword>({
    {"table"},
    {"material"},
    {"skin"},
    {"sound"},
    {"entityDef"},
    {"mapDef"},
    {"model"},
    {"fx", in::all - in::quake4},
    {"particle", in::all - in::quake4},
    {"articulatedFigure"},
    {"pda", with_pdas},
    {"email", with_pdas},
    {"video", with_pdas},
    {"audio", with_pdas},
    {"effect", in::quake4},
    {"materialType", in::quake4},
    {"lipSync", in::quake4},
    {"playback", in::quake4},
    {"playerModel", in::quake4},
    {"camera", in::quake4},
    {"beam", in::prey},
    {"xdata", in::darkmod},
    {"subtitles", in::darkmod},
});

constexpr auto all_folders = std::to_array<DeclarationFolder>({
    {"materials", ".mtr", DeclarationType::material},
    {"skins", ".skin", DeclarationType::skin},
    {"sound", ".sndshd", DeclarationType::sound, in::all, true},
    {"materials/types", ".mtt", DeclarationType::material_type, in::quake4},
    {"lipsync", ".lipsync", DeclarationType::lip_sync, in::quake4},
    {"playbacks", ".playback", DeclarationType::playback, in::quake4},
    {"beams", ".beam", DeclarationType::beam, in::prey},
    {"subtitles", ".subs", DeclarationType::subtitles, in::darkmod},
    {"def", ".def", DeclarationType::entity_def},
    {"fx", ".fx", DeclarationType::fx, in::all - in::quake4},
    {"effects", ".fx", DeclarationType::effect, in::quake4},
    {"particles", ".prt", DeclarationType::particle, in::all - in::quake4},
    {"af", ".af", DeclarationType::articulated_figure},
    {"newpdas", ".pda", DeclarationType::pda, in::doom_games},
    {"xdata", ".xd", DeclarationType::xdata, in::darkmod},
});

class Splitter {
public:
    Splitter(const Blob& content, std::string_view name, DeclarationType default_type, Dialect dialect,
             const Guides* guides)
        : content_(content),
          name_(name),
          default_type_(default_type),
          dialect_(dialect),
          guides_(guides),
          lexer_(content.bytes(), default_type == DeclarationType::xdata ? syntax::escaped_declarations
                                                                         : syntax::declarations),
          budget_(content.size()) {}

    DeclarationFile split() {
        const Result<void> outcome = guarded(name_, [&] {
            if (is_utf16(content_.text()))
                malformed(at_line(1), "the text is UTF-16, and the engine reads only bytes such as UTF-8's");
            while (lexer_.next()) read_declaration();
        });
        if (!outcome) warn(outcome.error(), "; the rest of the file is ignored");
        return std::move(file_);
    }

private:
    void warn(const Error& error, std::string_view consequence = {}) {
        const Code code =
            error.code == ErrorCode::not_found ? Code::missing_dependency : Code::broken_definition;
        Warning warning = as_warning(error, code, current_, consequence);
        warning.place.file = name_;
        file_.warnings.push_back(std::move(warning));
    }

    void warn(std::string message) {
        warn({.code = ErrorCode::malformed, .place = lexer_.place(), .message = std::move(message)});
    }

    std::optional<DeclarationType> type_named(std::string_view word) const {
        for (std::size_t i = 0; i < type_keywords.size(); ++i) {
            if (type_keywords[i].dialects.has(dialect_) && equal_without_case(word, type_keywords[i].word))
                return static_cast<DeclarationType>(i);
        }
        return std::nullopt;
    }

    void read_declaration() {
        current_.clear();
        const std::optional<DeclarationType> type = type_named(lexer_.text());
        const bool is_export = equal_without_case(lexer_.text(), "export");
        const bool is_guided = guides_ != nullptr && equal_without_case(lexer_.text(), "guide");
        if (type || is_export || is_guided) lexer_.read_word("declaration's name");
        if (lexer_.text() == "{") {
            warn("a declaration has no name");
            return skip_body();
        }
        Declaration declaration{type.value_or(default_type_), declaration_name(lexer_.text()),
                                *lexer_.place().line};
        declaration.body_line = declaration.line;
        current_ = declaration.name;
        if (is_guided) {
            if (expand(declaration, [&] { return guides_->expand(lexer_, budget_); }))
                add(std::move(declaration));
            return;
        }
        if (const std::string_view word = lexer_.read_word("declaration's body"); word != "{")
            return warn(fmt::format("{}: found {}, expected \"{{\"", declaration.name, quote(word)));
        declaration.body_line = *lexer_.place().line;
        const std::size_t start = lexer_.offset() - 1;
        skip_body();
        declaration.body = content_.share(content_.bytes().subspan(start, lexer_.offset() - start));
        if (!is_export) add(std::move(declaration));
    }

    // A fault ends the body there, and the engine looks for the next declaration from that place.
    void skip_body() {
        const Result<bool> is_closed = guarded(name_, [&] { return lexer_.skip_block(); });
        if (!is_closed) warn(is_closed.error());
        if (is_closed && !*is_closed) warn("the file ends inside a declaration");
    }

    bool expand(Declaration& declaration, const auto& expansion) {
        const Result<std::string> text = guarded(name_, expansion);
        if (!text && text.error().code == ErrorCode::limit) throw Failure(text.error());
        if (!text) warn(text.error());
        if (text && !text->empty())
            declaration.body = Blob(std::vector<std::uint8_t>(text->begin(), text->end()));
        return text.has_value();
    }

    void add(Declaration declaration) {
        if (guides_)
            expand(declaration, [&] {
                return guides_->expand_inline(declaration.body.text(), declaration.body_line, budget_);
            });
        file_.declarations.push_back(std::move(declaration));
    }

    const Blob& content_;
    std::string_view name_;
    DeclarationType default_type_;
    Dialect dialect_;
    const Guides* guides_;
    Lexer lexer_;
    WorkBudget budget_;
    std::string current_;  ///< The name of the declaration that is being read.
    DeclarationFile file_;
};

}  // namespace

std::string_view name_of(DeclarationType type) {
    return type_keywords.at(static_cast<std::size_t>(type)).word;
}

std::vector<DeclarationFolder> declaration_folders(Dialect dialect) {
    std::vector<DeclarationFolder> folders;
    std::ranges::copy_if(all_folders, std::back_inserter(folders),
                         [&](const DeclarationFolder& folder) { return folder.dialects.has(dialect); });
    return folders;
}

DeclarationFolder folder_for(std::string_view file, Dialect dialect) {
    return std::ranges::max(all_folders, {}, [&](const DeclarationFolder& folder) {
        return std::pair(ends_without_case(file, folder.extension), folder.dialects.has(dialect));
    });
}

DeclarationFile split_declarations(const Blob& content, std::string_view name, DeclarationType default_type,
                                   Dialect dialect, const Guides* guides) {
    return Splitter(content, name, default_type, dialect, guides).split();
}

DeclarationFile split_declarations(const Blob& content, std::string_view name, Dialect dialect) {
    const std::string_view file =
        name.substr(0, name.size() - (name.ends_with(')') ? 1 : 0));  // An archive's member.
    const Guides none;
    return split_declarations(content, name, folder_for(file, dialect).default_type, dialect,
                              rules_of(dialect).guides ? &none : nullptr);
}

}  // namespace urtext::idtech4
