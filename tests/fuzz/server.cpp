// The server, driven by a module's system calls and by its console.
#include "fuzz/target.hpp"
#include "support/binary.hpp"
#include "support/puppet.hpp"
#include "support/zip_builder.hpp"
#include "urtext/quake3/call_text.hpp"

namespace urtext::testing {
namespace {

using Floats = std::vector<float>;

/// A game with one map and one door.
const SearchPath& small_game() {
    static const SearchPath files = [] {
        BspBuilder map = sample_map();
        map.bsp.models.push_back({{{-4, -32, 0}, {4, 32, 64}}});
        const std::string zip = build_zip({{"maps/t.bsp", map.file(), false},
                                           {"vm/qagame.qvm", Puppet().module()},
                                           {"data/a.cfg", "set a b; echo $a // c\nvstr a"}});
        return SearchPath({{value_of(zip_source(exact_copy(zip), "a.pk3"))}});
    }();
    return files;
}

/// It makes every call that the server carries out.
std::string busy_module() {
    constexpr std::int32_t buffer = Puppet::buffer;
    const std::int32_t door = Puppet::entity(2);
    const Floats low{-100, -9, -512};
    const Floats high{-90, 9, 512};
    Puppet puppet;
    puppet.link_cube(1, {-100, 0, 50});
    const std::vector<std::pair<const char*, std::vector<Puppet::Argument>>> calls{
        {"Print", {"a"}},
        {"Milliseconds", {}},
        {"CvarRegister", {buffer, "a", "2.5", 0x44}},
        {"CvarSet", {"a", "7"}},
        {"CvarUpdate", {buffer}},
        {"CvarInteger", {"a"}},
        {"CvarString", {"a", buffer, 9}},
        {"Argc", {}},
        {"Argv", {0, buffer, 9}},
        {"FileOpen", {"data/a.cfg", buffer, 0}},
        {"FileSeek", {1, -4, 1}},
        {"FileRead", {buffer, 9, 1}},
        {"FileOpen", {"a.log", buffer, 2}},
        {"FileWrite", {buffer, 4, 2}},
        {"FileClose", {2}},
        {"FileClose", {1}},
        {"FileList", {"data", ".cfg", buffer, 99}},
        {"ConsoleCommand", {2, "echo a\n"}},
        {"BotAllocateClient", {}},
        {"SetUserinfo", {0, "\\name\\a"}},
        {"GetUserinfo", {0, buffer, 99}},
        {"GetUsercmd", {0, buffer}},
        {"ServerCommand", {-1, "print a"}},
        {"BotFreeClient", {0}},
        {"DropClient", {1, "a"}},
        {"SetConfigstring", {9, "a"}},
        {"GetConfigstring", {9, buffer, 9}},
        {"GetServerinfo", {buffer, 999}},
        {"SetBrushModel", {door, "*1"}},
        {"AdjustAreaPortalState", {door, 1}},
        {"Trace", {buffer, high, 0, 0, low, 1023, -1}},
        {"TraceCapsule", {buffer, high, low, high, low, 1, -1}},
        {"PointContents", {low, 1023}},
        {"InPVS", {low, high}},
        {"InPVSIgnorePortals", {low, high}},
        {"AreasConnected", {0, 1}},
        {"EntitiesInBox", {low, high, buffer, 9}},
        {"EntityContact", {low, high, door}},
        {"EntityContactCapsule", {low, high, door}},
        {"UnlinkEntity", {door}},
        {"GetEntityToken", {buffer, 9}},
        {"RealTime", {buffer}},
        {"SnapVector", {low}},
        {"memset", {buffer, 1, 9}},
        {"memcpy", {buffer, buffer + 4, 9}},
        {"strncpy", {buffer, "a", 9}},
        {"atan2", {1.f, 2.f}},
        {"MatrixMultiply", {buffer, buffer, buffer}},
        {"AngleVectors", {low, buffer, 0, buffer}},
        {"PerpendicularVector", {buffer, low}}};
    for (const auto& [name, arguments] : calls) puppet.call(name, arguments);
    return puppet.module();
}

bool plays(quake3::ServerOptions options, std::string_view commands) {
    options.vm = {quake3::VmKind::interpreter, 6'000'000};
    options.events.system_call = [](std::int32_t, const quake3::SystemCall& call) { describe(call); };
    quake3::Server server = value_of(quake3::Server::create(small_game(), options));
    return server.load_map("t") && server.connect(1, "\\name\\b") && server.input(1, {.server_time = 999}) &&
           server.console(commands) && server.run_frame() && server.player_state(1).size() == 468 &&
           server.restart() && server.shut_down();
}

bool fuzz_system_calls(const Blob& input) {
    // Anything but a QVM would be taken for a native library.
    const Result<quake3::Qvm> module = quake3::parse_qvm(input.bytes());
    if (!module || module->memory_size() > (1U << 20)) return false;
    const ScratchFolder folder;
    return plays({.module = folder.write("a.qvm", input.text())}, "status");
}

bool is_called(const quake3::Qvm& module, const quake3::ProcedureCall& call) {
    const auto outcome = call_procedure(module, call, {quake3::VmKind::interpreter, 6'000'000});
    return outcome && !(to_json(to_record(*outcome)) + describe(*outcome) + to_report("a", *outcome)).empty();
}

bool fuzz_procedure_answers(const Blob& input) {
    const Result<quake3::Qvm> module = quake3::parse_qvm(input.bytes());
    return module && module->memory_size() <= (1U << 20) &&
           is_called(*module, {.cvars = {std::pair("a", "1")}, .files = {std::pair("data/a", input)}});
}

bool fuzz_cases(const Blob& input) {
    static const quake3::Qvm module = module_of("ENTER 8; LOCAL 16; LOAD4; LEAVE 8");
    const auto cases =
        quake3::parse_cases(input.text(), [&](const std::string&) { return Result<Blob>(input); });
    return cases && std::ranges::all_of(*cases, [](const quake3::CallCase& one) {
               const Result<quake3::ProcedureCall> call = parse_call(one.call, module, {});
               return call && is_called(module, *call);
           });
}

}  // namespace

void add_server_targets(FuzzTargets& targets) {
    targets.push_back({"system_calls", {busy_module()}, fuzz_system_calls});
    targets.push_back({"procedure_answers", {busy_module()}, fuzz_procedure_answers});
    targets.push_back(
        {"cases",
         {R"({"name": "a", "procedure": 0, "arguments": [1, 2.5, "x:aa*9", "b:4", "a:arg3+1", {"hex": "e9"}],)"
          R"("stack": "0102", "bytes": {"sp-8": "ff"}, "words": {"arg4": "a:4"}, "returns": {"sin": 1},)"
          R"("cvars": {"a": {"text": "b"}}, "userinfo": {"0": "c"}, "files": {"d": "e", "f": {"hex": "00"}}})"},
         fuzz_cases});
    targets.push_back(
        {"console",
         {"seta sv_fps 40; sets a \"b c\"; exec data/a; wait 2\nreset a; say a /* b */; sv_maxclients 4",
          "map t; map_restart 0; kick b; kicknum 1; kick all; devmap u; killserver",
          "toggle a 1 2; unset a; cvarlist *[a-c]?; cvar_modified; cvar_restart; writeconfig b; serverinfo; "
          "systeminfo",
          "status; dumpuser b; tell 1 a; sayto \\0x62 a; dir data /; fdir *.c; which a; touchFile a; path; "
          "spmap t"},
         [](const Blob& input) { return plays({}, input.text()); }});
}

}  // namespace urtext::testing
