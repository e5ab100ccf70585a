#include "verdicts/client.hpp"

#include <algorithm>
#include <csignal>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "files/descriptor.hpp"
#include "support/results.hpp"
#include "urtext/formats/game.hpp"
#include "verdicts/image_files.hpp"

namespace urtext::testing {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view client_folder = "/usr/lib/ioquake3";

// Without culling, every material is drawn: some faults end the map only then.
constexpr std::string_view client_settings = R"(
set r_mode -1; set r_customwidth 64; set r_customheight 48; set r_fullscreen 0; set r_nocull 1; set r_novis 1
set r_hdr 0; set r_postProcess 0; set r_depthPrepass 0; set r_sunShadows 0
set s_initsound 0; set cl_voip 0; set cl_motd 0; set in_nograb 1; set cg_draw2D 0; set cg_drawGun 0
set vm_cgame 0; set vm_ui 0; set vm_game 0; set sv_pure 0; set bot_enable 0
set com_introplayed 1; set com_maxfps 0; set developer 1; set fixedtime 50
)";

constexpr auto signs_of_a_drop = std::to_array<std::string_view>({"ERROR: ", "Can't find map"});

constexpr auto signs_of_a_fallback = std::to_array<std::string_view>({
    "WARNING: ",
    "Couldn't find image file for shader textures",
    "has a stage with no image",
    "PCX ",
    "unsupported pcx file",
    ", loading file ",
    "invalid image size",
    "has bad triangles",
    "doesn't have a spawn function",
    "NULL classname",
    "G_PickTarget",
    "is a bad target",
    "untargeted ",
    "teleporter destination",
    "random >= wait",
    "func_train ",
    "Train corner",
    "path_corner with no",
    "Couldn't find target",
    " startsolid at ",
});

/// Warnings after which the engine does just what the files say.
constexpr auto mere_remarks = std::to_array<std::string_view>({
    "not present, using",  // Scripts name a .tga, whichever format is shipped.
    "reused image", "has lightmap but no lightmap stage", "has VERTEX forced lightmap",
    "declares top-down image",  // The rows are taken as stored, for which authors turn their images over.
});

bool has_any(std::string_view line, std::span<const std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return line.find(part) != std::string_view::npos; });
}

Verdict verdict_of_line(std::string_view line) {
    if (has_any(line, signs_of_a_drop)) return Verdict::drop;
    if (line.ends_with("(DEFAULTED)") && line.find(": textures") != std::string_view::npos)
        return Verdict::fallback;
    return has_any(line, signs_of_a_fallback) && !has_any(line, mere_remarks) ? Verdict::fallback
                                                                              : Verdict::ok;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    return std::array{"ok", "fallback", "drop", "crash"}.at(static_cast<std::size_t>(verdict));
}

Client::Client(std::string renderer, const fs::path& sound_game) : renderer_(std::move(renderer)) {
    install_base_game();
    start_screen();
    try {
        const Judgement usual = play(sound_game);
        const auto names_the_level = [](const std::string& line) {
            return line.find("textures/t/") != std::string_view::npos;
        };
        if (usual.verdict > Verdict::fallback || std::ranges::any_of(usual.telling_lines, names_the_level))
            throw std::runtime_error("ioquake3 finds fault with the unchanged game:\n" + usual.console);
        usual_lines_ = usual.telling_lines;
    } catch (...) {
        stop_screen();
        throw;
    }
}

Client::~Client() {
    stop_screen();
}

/// The client's module insists on a player model, and does without all else.
void Client::install_base_game() const {
    const Game openarena = value_of(Game::mount(std::array{baseoa()}));
    for (const char* file : {"lower.md3", "upper.md3", "head.md3", "lower_default.skin", "upper_default.skin",
                             "head_default.skin", "icon_default.tga", "animation.cfg"}) {
        const std::string name = fmt::format("models/players/sarge/{}", file);
        folder_.write("stock/" + name, value_of(openarena.files().read(name)).text());
    }
    folder_.write("stock/models/players/grism/enkiskin.tga", tga_file({}));
    folder_.write("stock/default.cfg", "\n");
    folder_.write("stock/autoexec.cfg", client_settings);
    for (const char* module : {"qagamex86_64.so", "cgamex86_64.so", "uix86_64.so"})
        fs::create_symlink(fs::path(client_folder) / "baseq3" / module, folder_ / "stock" / module);
}

void Client::start_screen() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    const platform::File reading(ends[0]);
    {
        const platform::File writing(ends[1]);
        const platform::File nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
        screen_ = spawn({"setpriv", "--pdeathsig", "TERM", "Xvfb", "-displayfd", "1", "-nolisten", "tcp",
                         "-noreset", "-screen", "0", "320x240x24"},
                        {nothing.descriptor(), writing.descriptor(), nothing.descriptor()});
    }
    for (char digit = 0; read(reading.descriptor(), &digit, 1) == 1 && digit != '\n';) display_ += digit;
    if (display_.empty()) throw std::runtime_error("Xvfb does not start; ./dev test installs it");
}

void Client::stop_screen() const {
    kill(screen_, SIGTERM);
    wait_for(screen_);
}

Outcome Client::run(const fs::path& game, int waits) const {
    const ScratchFolder home;
    fs::create_directory_symlink(fs::absolute(game), home / "link");
    fs::rename(home / "link", folder_ / "game");
    // The limit on processor time ends an endless loop, however busy the machine is. With an empty PATH
    // the engine finds no program in which to show a fatal error and wait.
    std::vector<std::string> line{"timeout", "--signal=KILL", "120", "prlimit", "--cpu=8", "--core=0"};
    line.insert(line.end(), {"env", "PATH=/nonexistent", "DISPLAY=:" + display_, "SDL_VIDEODRIVER=x11",
                             "LP_NUM_THREADS=0", "HOME=" + folder_.path().string(),
                             fmt::format("{}/ioquake3", client_folder)});
    for (const auto& [name, value] : std::map<std::string, std::string>{{"net_enabled", "0"},
                                                                        {"sv_master1", R"("")"},
                                                                        {"sv_master2", R"("")"},
                                                                        {"com_basegame", "stock"},
                                                                        {"fs_game", "game"},
                                                                        {"cl_renderer", renderer_},
                                                                        {"fs_basepath", folder_.path()},
                                                                        {"fs_homepath", home.path()}})
        line.insert(line.end(), {"+set", name, value});
    line.insert(line.end(), {"+devmap", "t", "+wait", std::to_string(waits), "+shaderlist", "+quit"});
    return run_program(line);
}

Judgement Client::judge(const Outcome& outcome) const {
    Judgement judgement{.console = outcome.err};
    std::istringstream console(outcome.err);
    std::string last;
    for (std::string text; std::getline(console, text); last = text) {
        const Verdict verdict = verdict_of_line(text);
        auto& lines = judgement.telling_lines;
        if (verdict == Verdict::ok ||
            std::ranges::count(usual_lines_, text) + std::ranges::count(lines, text) > 0)
            continue;
        lines.insert(verdict > judgement.verdict ? lines.begin() : lines.end(), text);
        judgement.verdict = std::max(judgement.verdict, verdict);
    }
    if (outcome.status != 0) {
        judgement.verdict = Verdict::crash;
        judgement.telling_lines.insert(judgement.telling_lines.begin(),
                                       fmt::format("exit status {} after: {}", outcome.status, last));
    }
    return judgement;
}

Judgement Client::play(const fs::path& game) const {
    Judgement judgement;
    // A long game state is sent at a rate, and so may need many more frames.
    for (const int waits : {50, 2000}) {
        judgement = judge(run(game, waits));
        if (judgement.verdict >= Verdict::drop ||
            judgement.console.find("\nUnnamedPlayer^7 entered the game") != std::string::npos)
            return judgement;
    }
    throw std::runtime_error("ioquake3 gave no error, and yet no player spawned:\n" + judgement.console);
}

}  // namespace urtext::testing
