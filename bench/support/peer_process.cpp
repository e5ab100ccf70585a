#include "support/peer_process.hpp"

#include <fcntl.h>

#include "files/descriptor.hpp"
#include "support/process.hpp"

namespace urtext::bench {
namespace {

std::array<int, 2> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("pipe", "make a pipe", errno);
    return ends;
}

}  // namespace

PeerProcess::PeerProcess(const std::vector<std::string>& command, std::filesystem::path log)
    : log_(std::move(log)) {
    const auto [its_requests, our_requests] = make_pipe();
    const auto [our_replies, its_replies] = make_pipe();
    const platform::File nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    const platform::File output(open(log_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    process_ = testing::spawn(
        command, {nothing.descriptor(), output.descriptor(), output.descriptor(), its_requests, its_replies});
    close(its_requests);
    close(its_replies);
    requests_ = platform::File(our_requests);
    replies_ = platform::File(our_replies);
}

PeerProcess::~PeerProcess() {
    requests_ = platform::File();
    testing::wait_for(process_);
}

void PeerProcess::require(bool is_alive) const {
    if (!is_alive) throw std::runtime_error("the peer stopped:\n" + testing::read_text(log_));
}

}  // namespace urtext::bench
