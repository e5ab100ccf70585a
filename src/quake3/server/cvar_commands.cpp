// The console's commands about cvars.
#include "core/ascii.hpp"
#include "quake3/server/commands.hpp"

namespace urtext::quake3 {
namespace {

std::string description_of(const Cvar& cvar) {
    std::string text = fmt::format(R"("{}" is:"{}^7")", cvar.name, cvar.text);
    if (!cvar.has(Cvar::read_only)) {
        text += equal_without_case(cvar.text, cvar.default_text)
                    ? ", the default"
                    : fmt::format(R"( default:"{}^7")", cvar.default_text);
    }
    return text + (cvar.latched ? fmt::format("\nlatched: \"{}\"\n", *cvar.latched) : "\n");
}

std::string flag_letters(const Cvar& cvar) {
    constexpr std::array flags{Cvar::serverinfo, Cvar::systeminfo, Cvar::userinfo,
                               Cvar::read_only,  Cvar::init,       Cvar::archive,
                               Cvar::latch,      Cvar::cheat,      Cvar::user_created};
    std::string letters = "SsURIALC?";
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (!cvar.has(flags[i])) letters[i] = ' ';
    }
    return letters;
}

}  // namespace

void Server::State::Commands::show_or_set(const Cvar& cvar) {
    answer(arguments() == 0 ? description_of(cvar) : server_.cvars.set(cvar.name, words_from(1)));
}

void Server::State::Commands::print() {
    if (arguments() != 1) return answer("usage: print <variable>\n");
    const Cvar* cvar = server_.cvars.find(word(1));
    answer(cvar ? description_of(*cvar) : fmt::format("Cvar {} does not exist.\n", word(1)));
}

void Server::State::Commands::set() {
    if (arguments() == 0) return answer(fmt::format("usage: {} <variable> <value>\n", word(0)));
    if (arguments() == 1) return print();
    answer(server_.cvars.set(word(1), words_from(2)));
    Cvar* cvar = server_.cvars.find(word(1));
    if (!cvar) return;
    // Only a last letter in lower case counts.
    if (words_[0].ends_with('a')) server_.cvars.add_flags(*cvar, Cvar::archive);
    if (words_[0].ends_with('s')) server_.cvars.add_flags(*cvar, Cvar::serverinfo);
    if (words_[0].ends_with('u')) server_.cvars.add_flags(*cvar, Cvar::userinfo);
}

void Server::State::Commands::toggle() {
    if (arguments() == 0) return answer("usage: toggle <variable> [value1, value2, ...]\n");
    if (arguments() == 2) return answer("toggle: nothing to toggle to\n");
    if (arguments() == 1) {
        const Cvar* cvar = server_.cvars.find(word(1));
        return answer(server_.cvars.set(word(1), cvar && cvar->value != 0 ? "0" : "1"));
    }
    const auto last = words_.end() - 1;
    const auto current = std::find(words_.begin() + 2, last, server_.cvars.text(word(1)));
    answer(server_.cvars.set(word(1), current == last ? words_[2] : current[1]));
}

void Server::State::Commands::reset() {
    if (arguments() != 1) return answer("usage: reset <variable>\n");
    if (const Cvar* cvar = server_.cvars.find(word(1)))
        answer(server_.cvars.set(word(1), cvar->default_text));
}

void Server::State::Commands::unset() {
    if (arguments() != 1) return answer(fmt::format("Usage: {} <varname>\n", word(0)));
    Cvar* cvar = server_.cvars.find(word(1));
    if (!cvar) return;
    if (cvar->has(Cvar::user_created)) return server_.cvars.remove(*cvar);
    answer(fmt::format("Error: {}: Variable {} is not user created.\n", word(0), cvar->name));
}

void Server::State::Commands::cvarlist() {
    const std::vector<Cvar*> all = server_.cvars.newest_first();
    for (const Cvar* cvar : all) {
        if (passes_filter(cvar->name))
            answer(fmt::format("{} {} \"{}\"\n", flag_letters(*cvar), cvar->name, cvar->text));
    }
    answer(fmt::format("\n{} total cvars\n{} cvar indexes\n", all.size(), server_.cvars.handle_count()));
}

void Server::State::Commands::cvar_modified() {
    std::size_t count = 0;
    for (const Cvar* cvar : server_.cvars.newest_first()) {
        if (cvar->next_text() == cvar->default_text) continue;
        ++count;
        if (passes_filter(cvar->name)) {
            answer(fmt::format("{} {} \"{}\", default \"{}\"\n", flag_letters(*cvar), cvar->name,
                               cvar->next_text(), cvar->default_text));
        }
    }
    answer(fmt::format("\n{} total modified cvars\n", count));
}

void Server::State::Commands::cvar_restart() {
    for (Cvar* cvar : server_.cvars.newest_first()) {
        if (cvar->has(Cvar::user_created)) {
            server_.cvars.remove(*cvar);
        } else if (!cvar->has(Cvar::read_only | Cvar::init | Cvar::no_restart)) {
            answer(server_.cvars.set(cvar->name, cvar->default_text));
        }
    }
}

void Server::State::Commands::writeconfig() {
    constexpr std::size_t longest_line = 1024;
    if (arguments() != 1) return answer("Usage: writeconfig <filename>\n");
    const std::string name = with_default_extension(word(1), ".cfg");
    if (!ends_without_case(name, ".cfg"))
        return answer("Com_WriteConfig_f: Only the \".cfg\" extension is supported by this command!\n");
    answer(fmt::format("Writing {}.\n", name));
    std::string text = "// generated by quake, do not modify\n";
    for (const Cvar* cvar : server_.cvars.newest_first()) {
        if (!cvar->has(Cvar::archive)) continue;
        const std::string line = fmt::format("seta {} \"{}\"\n", cvar->name, cvar->next_text());
        if (line.size() < longest_line) {
            text += line;
        } else {
            answer(
                fmt::format("^3WARNING: value of variable \"{}\" too long to write to file\n", cvar->name));
        }
    }
    server_.host_work.add(cost::file + cost::output * std::ssize(text));
    const std::int32_t handle = server_.files.open(name, FileMode::write).handle;
    if (handle == 0) return answer(fmt::format("Couldn't write {}.\n", name));
    server_.files.write(handle, as_bytes(text));
    server_.files.close(handle);
}

}  // namespace urtext::quake3
