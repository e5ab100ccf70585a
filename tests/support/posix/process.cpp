#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "files/descriptor.hpp"
#include "support/folders.hpp"

namespace urtext::testing {

pid_t spawn(const std::vector<std::string>& arguments, const std::vector<int>& descriptors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // By way of high numbers, so that no descriptor is overwritten before its turn.
    constexpr int spare = 100;
    const auto count = static_cast<int>(descriptors.size());
    for (int i = 0; i < count; ++i) posix_spawn_file_actions_adddup2(&actions, descriptors[i], spare + i);
    for (int i = 0; i < count; ++i) {
        posix_spawn_file_actions_adddup2(&actions, spare + i, i);
        posix_spawn_file_actions_addclose(&actions, spare + i);
    }
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = const_cast<char*>(arguments[i].c_str());

    pid_t process = 0;
    const int error = posix_spawnp(&process, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_system(arguments[0], "start " + arguments[0], error);
    return process;
}

int wait_for(pid_t process) {
    int status = 0;
    waitpid(process, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Outcome run_program(const std::vector<std::string>& arguments, std::string_view input) {
    const ScratchFolder folder;
    const platform::File in(open(folder.write("in", input).c_str(), O_RDONLY | O_CLOEXEC));
    const platform::File out(open(folder.write("out", "").c_str(), O_WRONLY | O_CLOEXEC));
    const platform::File err(open(folder.write("err", "").c_str(), O_WRONLY | O_CLOEXEC));
    const int status = wait_for(spawn(arguments, {in.descriptor(), out.descriptor(), err.descriptor()}));
    return {status, read_text(folder / "out"), read_text(folder / "err")};
}

}  // namespace urtext::testing
