#include "quake3/calls/table.hpp"

#include <array>
#include <span>

#include <fmt/format.h>

#include "core/ascii.hpp"
#include "urtext/quake3/system_call.hpp"

namespace urtext::quake3 {
namespace {

// clang-format off
constexpr std::array<CallInfo, 46> engine_calls{{
    {"Print", "s"}, {"Error", "s"}, {"Milliseconds", ""}, {"CvarRegister", "pssi"}, {"CvarUpdate", "p"},
    {"CvarSet", "ss"}, {"CvarInteger", "s"}, {"CvarString", "ssi"}, {"Argc", ""}, {"Argv", "isi"},
    {"FileOpen", "sni"}, {"FileRead", "pii"}, {"FileWrite", "pii"}, {"FileClose", "i"}, {"ConsoleCommand", "is"},
    {"LocateGameData", "piipi"}, {"DropClient", "is"}, {"ServerCommand", "is"}, {"SetConfigstring", "is"},
    {"GetConfigstring", "isi"}, {"GetUserinfo", "isi"}, {"SetUserinfo", "is"}, {"GetServerinfo", "si"},
    {"SetBrushModel", "es"}, {"Trace", "tvvvvii"}, {"PointContents", "vi"}, {"InPVS", "vv"},
    {"InPVSIgnorePortals", "vv"}, {"AdjustAreaPortalState", "ei"}, {"AreasConnected", "ii"}, {"LinkEntity", "e"},
    {"UnlinkEntity", "e"}, {"EntitiesInBox", "vvpi"}, {"EntityContact", "vve"}, {"BotAllocateClient", ""},
    {"BotFreeClient", "i"}, {"GetUsercmd", "ip"}, {"GetEntityToken", "si"}, {"FileList", "sspi"},
    {"DebugPolygonCreate", "iip"}, {"DebugPolygonDelete", "i"}, {"RealTime", "p"}, {"SnapVector", "v"},
    {"TraceCapsule", "tvvvvii"}, {"EntityContactCapsule", "vve"}, {"FileSeek", "iii"},
}};
constexpr std::array<CallInfo, 12> library_calls{{
    {"memset", "pii"}, {"memcpy", "ppi"}, {"strncpy", "psi"}, {"sin", "f"}, {"cos", "f"}, {"atan2", "ff"}, {"sqrt", "f"},
    {"MatrixMultiply", "ppp"}, {"AngleVectors", "vvvv"}, {"PerpendicularVector", "vv"}, {"floor", "f"}, {"ceil", "f"},
}};
constexpr std::array<CallInfo, 12> bot_control_calls{{
    {"BotLibSetup", ""}, {"BotLibShutdown", ""}, {"BotLibVarSet", "ss"}, {"BotLibVarGet", "spi"}, {"BotLibDefine", "s"},
    {"BotLibStartFrame", "f"}, {"BotLibLoadMap", "s"}, {"BotLibUpdateEntity", "ip"}, {"BotLibTest", "ippp"},
    {"BotGetSnapshotEntity", "ii"}, {"BotGetConsoleMessage", "ipi"}, {"BotUserCommand", "ip"},
}};
constexpr std::array<CallInfo, 1> bot_navigation_calls{{{"AasInitialized", ""}}};
constexpr std::array<CallInfo, 4> script_calls{{
    {"ScriptLoad", "s"}, {"ScriptFree", "i"}, {"ScriptReadToken", "ip"}, {"ScriptFileAndLine", "isn"},
}};
constexpr std::array<CallInfo, 4> urban_terror_calls{{
    {"UrtResolveAddress", ""}, {"UrtSendPacket", ""}, {"UrtStartProcess", ""}, {"UrtDropClient", "is"},
}};
// clang-format on

struct Group {
    std::int32_t first;
    std::span<const CallInfo> calls;
};

constexpr std::array<Group, 6> groups{{{0, engine_calls},
                                       {100, library_calls},
                                       {200, bot_control_calls},
                                       {304, bot_navigation_calls},
                                       {578, script_calls},
                                       {600, urban_terror_calls}}};

std::string_view part_of_bot_library(std::int32_t number) {
    if (number >= 200 && number <= 211) return "control";
    if (number >= 300 && number <= 318) return "navigation";
    if (number >= 400 && number <= 423) return "actions";
    return number >= 500 && number <= 577 ? "AI" : "";
}

}  // namespace

CallInfo info_of_call(std::int32_t number) {
    for (const auto& [first, calls] : groups) {
        if (number >= first && number - first < std::ssize(calls)) return calls[number - first];
    }
    return {};
}

std::optional<std::int32_t> system_call_number(std::string_view name) {
    for (const auto& [first, calls] : groups) {
        for (std::int32_t i = 0; i < std::ssize(calls); ++i) {
            if (equal_without_case(calls[i].name, name)) return first + i;
        }
    }
    return std::nullopt;
}

std::string why_refused(std::int32_t number) {
    const std::string_view name = info_of_call(number).name;
    if (const std::string_view part = part_of_bot_library(number); !part.empty()) {
        return fmt::format(
            "{} belongs to the bot library ({}), which this server does not have; keep bot_enable 0",
            name.empty() ? fmt::format("call {}", number) : std::string(name), part);
    }
    if (!name.empty())
        return fmt::format("{} would reach outside the server, and is never carried out", name);
    return fmt::format("Bad game system trap: {}", number);
}

}  // namespace urtext::quake3
