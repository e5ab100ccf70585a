#include "vm/peer.hpp"

#include "support/folders.hpp"
#include "support/ioq3ded.hpp"
#include "support/process.hpp"

namespace urtext::bench {

std::string report_of_peer(Bytes module, quake3::VmKind kind, std::vector<std::string> commands,
                           std::string_view report) {
    const bool compiles = kind == quake3::VmKind::jit;
    const testing::ScratchFolder home;
    home.write("peer/vm/qagame.qvm", as_text(module));
    commands.insert(commands.begin(), {"+set", "vm_game", compiles ? "2" : "1"});
    const testing::Outcome outcome = testing::run_program(ioq3ded_command(home.path(), commands));
    if (outcome.status != 0 || (outcome.err.find("compiled to") != std::string::npos) != compiles)
        throw std::runtime_error("ioq3ded did not run as asked:\n" + outcome.err);
    return testing::read_text(home / "peer" / report);
}

}  // namespace urtext::bench
