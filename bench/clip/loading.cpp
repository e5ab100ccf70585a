#include "clip/loading.hpp"

#include <map>

#include "core/failure.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/idtech4/finished.hpp"

namespace urtext::bench {
namespace {

using namespace idtech4;

constexpr int load_turns = 15;

// What the engine spends on a file without content, looking for it and printing, is taken off its time.
Times best_loads(const auto& peer_load, std::string_view empty, const std::string& text,
                 const auto& our_load) {
    const testing::ScratchFolder folder;
    const std::filesystem::path file = folder.write("t", text);
    double idle = HUGE_VAL;
    Times best;
    for (int turn = 0; turn < load_turns; ++turn) {
        idle = std::min(idle, peer_load(std::string(empty)));
        best.peer = std::min(best.peer, peer_load(text));
        best.ours = std::min(best.ours, time_of([&] { our_load(unwrap(read_file(file)).bytes()); }));
    }
    return {best.peer - idle, best.ours};
}

}  // namespace

Times time_cm_load(const std::string& text, const Declarations& declarations, Dhewm3& peer) {
    return best_loads([&](const std::string& cm) { return peer.load_cm(cm); }, "CM \"1.00\" 0\n", text,
                      [&](Bytes cm) { unwrap(CollisionMap::create(unwrap(parse_cm(cm)), declarations)); });
}

Times time_proc_load(const std::string& text, const Declarations& declarations, Dhewm3& peer) {
    const Proc proc = unwrap(parse_proc(as_bytes(text)));
    std::map<std::string, Material, std::less<>> materials;
    Warnings ignored;
    const FinishedModels finished = unwrap(finish(proc, [&](std::string_view name) {
        return materials.emplace(name, declarations.material(name, ignored)).first->second;
    }));
    std::vector<std::string> models;
    models.reserve(proc.models.size());
    for (const ProcModel& model : proc.models) models.emplace_back(proc.names[model.name]);
    const WorldCounts counts = peer.load_proc(text, models).counts;
    if (counts.vertices != finished.geometry.vertices.size() ||
        counts.indices != finished.geometry.indices.size())
        throw std::runtime_error("dhewm3 holds other counts of vertices and indices");

    return best_loads([&](const std::string& world) { return peer.load_proc(world, {}).seconds; },
                      R"(mapProcFile003 model { "_area0" 0 })", text,
                      [&](Bytes world) {
                          unwrap(finish(unwrap(parse_proc(world)),
                                        [&](std::string_view name) { return materials.find(name)->second; }));
                      });
}

}  // namespace urtext::bench
