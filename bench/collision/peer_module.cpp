// A native game module for ioquake3 that, when a map starts, times the engine's traces on request.
#include <vector>

#include "collision/protocol.hpp"

namespace {

using namespace urtext::bench;
using Word = std::intptr_t;

Word (*engine)(Word, ...) = nullptr;

void serve() {
    constexpr Word locate_game_data = 15;
    constexpr Word trace_box = 24;
    constexpr Word trace_capsule = 43;
    constexpr Word no_entity = 1023;
    constexpr Word entity_size = 516;
    constexpr Word client_size = 468;
    alignas(4) static std::array<char, 1024 * entity_size> entities;
    alignas(4) static std::array<char, 64 * client_size> clients;
    engine(locate_game_data, entities.data(), Word{0}, entity_size, clients.data(), client_size);

    for (std::size_t count = 0; transfer_all(read, request_descriptor, &count);) {
        std::vector<PeerQuery> queries(count);
        std::vector<PeerAnswer> answers(count);
        if (!transfer_all(read, request_descriptor, queries.data(), count)) return;
        double seconds = best_of_turn([&] {
            for (std::size_t i = 0; i < count; ++i) {
                PeerQuery& query = queries[i];
                engine(query.capsule != 0 ? trace_capsule : trace_box, &answers[i], query.start.data(),
                       query.mins.data(), query.maxs.data(), query.end.data(), no_entity, Word{query.mask});
            }
        });
        transfer_all(write, reply_descriptor, &seconds);
        transfer_all(write, reply_descriptor, answers.data(), count);
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the engine looks for these names.
extern "C" void dllEntry(Word (*call)(Word, ...)) {
    engine = call;
}

extern "C" Word vmMain(int command, ...) {
    if (command == 0) serve();
    return 0;
}
// NOLINTEND(readability-identifier-naming)
