#include "quake3/server/engine_cvars.hpp"

#include <array>

#include "quake3/search/folder_list.hpp"

namespace urtext::quake3 {
namespace {

struct Declaration {
    std::string_view name;
    std::string_view text;
    std::uint32_t flags = 0;
};

constexpr std::uint32_t published = Cvar::serverinfo;
constexpr std::uint32_t shared = Cvar::systeminfo;
constexpr std::uint32_t fixed = Cvar::read_only;
constexpr std::uint32_t saved = Cvar::archive;
constexpr std::uint32_t cheat_only = Cvar::cheat;

// In the engine's order, which decides that of both info strings. Modules take the second word of the version
// as the engine's level, and OSP corrupts its memory if no third follows.
// clang-format off
constexpr auto engine_cvars = std::to_array<Declaration>({
    {"sv_cheats", "1", fixed | shared}, {"com_basegame", "baseq3", Cvar::init}, {"developer", "0"},
    {"fs_basegame", "", Cvar::init}, {"fs_game", "", Cvar::init | shared}, {"dedicated", "1", Cvar::init},
    {"com_maxfps", "85", saved}, {"com_blood", "1", saved}, {"logfile", "0"}, {"timescale", "1", cheat_only | shared},
    {"fixedtime", "0", cheat_only}, {"cl_paused", "0", fixed}, {"sv_paused", "0", fixed}, {"sv_running", "0", fixed},
    {"cl_running", "0", fixed}, {"com_buildScript", "0"}, {"version", "Urtext 1.36 headless", fixed | published},
    {"com_gamename", "Quake3Arena", published | Cvar::init}, {"com_protocol", "71", published | Cvar::init},
    {"com_legacyprotocol", "68", Cvar::init}, {"protocol", "68", fixed},

    {"dmflags", "0", published}, {"fraglimit", "20", published}, {"timelimit", "0", published},
    {"g_gametype", "0", published | Cvar::latch}, {"sv_keywords", "", published}, {"mapname", "nomap", published | fixed},
    {"sv_privateClients", "0", published}, {"sv_hostname", "noname", published | saved},
    {"sv_maxclients", "8", published | Cvar::latch}, {"sv_minRate", "0", published | saved},
    {"sv_maxRate", "0", published | saved}, {"sv_dlRate", "100", published | saved}, {"sv_minPing", "0", published | saved},
    {"sv_maxPing", "0", published | saved}, {"sv_floodProtect", "1", published | saved},
    {"sv_serverid", "0", shared | fixed}, {"sv_pure", "0", shared}, {"sv_voip", "1", Cvar::latch},
    {"sv_voipProtocol", "opus", shared | fixed}, {"sv_paks", "", shared | fixed}, {"sv_pakNames", "", shared | fixed},
    {"sv_referencedPaks", "", shared | fixed}, {"sv_referencedPakNames", "", shared | fixed},
    {"rconPassword", ""}, {"sv_privatePassword", ""}, {"sv_fps", "20"}, {"sv_timeout", "200"}, {"sv_zombietime", "2"},
    {"nextmap", ""}, {"sv_allowDownload", "0", published}, {"sv_dlURL", "", published | saved},
    {"sv_reconnectlimit", "3"}, {"sv_showloss", "0"}, {"sv_padPackets", "0"}, {"sv_killserver", "0"},
    {"sv_mapChecksum", "", fixed}, {"sv_lanForceRate", "1", saved}, {"sv_strictAuth", "1", saved},
    {"sv_banFile", "serverbans.dat", saved}, {"bot_enable", "0"}, {"bot_minplayers", "0"}, {"ui_singlePlayerActive", "0"},
});
// clang-format on

}  // namespace

void declare_engine_cvars(Cvars& cvars, const SearchPath& game) {
    for (const Declaration& cvar : engine_cvars) cvars.declare(cvar.name, cvar.text, cvar.flags);
    cvars.force("com_basegame", base_game_of(game));
    cvars.force("fs_game", mod_of(game));
}

}  // namespace urtext::quake3
