#pragma once

#include "platform/platform.hpp"
#include "support/folders.hpp"
#include "support/pipes.hpp"

namespace urtext::bench {

/// A peer that runs until this goes. What it prints is kept in `log`, for the error if it stops.
class PeerProcess {
public:
    PeerProcess(const std::vector<std::string>& command, std::filesystem::path log);
    PeerProcess(const PeerProcess&) = delete;
    PeerProcess& operator=(const PeerProcess&) = delete;
    ~PeerProcess();

    template <class T>
    void send(const T* items, std::size_t count = 1) const {
        require(transfer_all(write, requests_.descriptor(), const_cast<T*>(items), count));
    }

    template <class T>
    void receive(T* items, std::size_t count = 1) const {
        require(transfer_all(read, replies_.descriptor(), items, count));
    }

private:
    void require(bool is_alive) const;

    std::filesystem::path log_;
    platform::File requests_;
    platform::File replies_;
    pid_t process_ = 0;
};

}  // namespace urtext::bench
