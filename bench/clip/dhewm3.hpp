#pragma once

#include "clip/protocol.hpp"
#include "support/clip_queries.hpp"
#include "support/peer_process.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::bench {

/// Debian's dhewm3, in an empty network namespace, since it opens a port.
class Dhewm3 {
public:
    /// Why it cannot run here, or an empty text.
    static std::string obstacle();

    /// It sees the materials of that folder, if there is one.
    explicit Dhewm3(const std::filesystem::path& materials);
    Dhewm3(const Dhewm3&) = delete;
    Dhewm3& operator=(const Dhewm3&) = delete;
    ~Dhewm3();

    /// What it builds from. `nodes` is the text of a .proc, or empty.
    void take_map(const idtech4::Map& map, const std::string& nodes);
    /// The text that it writes. The model stays loaded.
    std::string build();
    /// The seconds of a build that cannot write its file.
    double time_build();
    /// Gives the seconds. The models stay loaded.
    double load_cm(const std::string& text);

    struct LoadedWorld {
        double seconds = 0;
        WorldCounts counts;
    };
    LoadedWorld load_proc(const std::string& text, const std::vector<std::string>& counted_models);

    void take_shapes(std::span<const idtech4::TraceModel> shapes);
    /// Gives the seconds of one pass.
    double answer(std::span<const testing::ClipQuery> queries, std::vector<PeerAnswer>& answers);

private:
    template <class Items>
    void send(Job job, const Items& items) {
        const Request request{job, static_cast<std::uint32_t>(items.size()), map_crc_};
        process_->send(&request);
        process_->send(items.data(), items.size());
    }

    double load_map(const std::string& name);

    testing::ScratchFolder home_;
    std::optional<PeerProcess> process_;
    std::uint32_t map_crc_ = 0;
};

/// In every bit, but for a polygon's number and the material, for which the engine has addresses.
bool agrees(const testing::ClipQuery& query, const testing::ClipAnswer& ours, const PeerAnswer& theirs);

}  // namespace urtext::bench
