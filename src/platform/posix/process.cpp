#include <algorithm>
#include <array>
#include <clocale>
#include <thread>

#include <dlfcn.h>
#include <sched.h>
#include <sys/random.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#endif

#include "platform/platform.hpp"
#include "platform/posix/errors.hpp"

namespace urtext::platform {

namespace fs = std::filesystem;

std::shared_ptr<void> use_plain_locale() {
    auto* const plain = newlocale(LC_ALL_MASK, "C", nullptr);
    if (plain == nullptr) return nullptr;
    return {plain, [before = uselocale(plain)](locale_t own) {
                uselocale(before);
                freelocale(own);
            }};
}

fs::path cache_folder() {
    const char* const cache = std::getenv("XDG_CACHE_HOME");
    if (cache && cache[0] == '/') return cache;
    const char* const home = std::getenv("HOME");
    return home && home[0] == '/' ? to_path(home) / ".cache" : "";
}

fs::path executable_path() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    return _NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
#else
    return link_target("/proc/self/exe").value_or("");
#endif
}

std::vector<std::string> program_arguments(int count, char** words) {
    return {words, words + count};
}

unsigned processor_count() {
#ifdef __linux__
    cpu_set_t allowed{};
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(std::thread::hardware_concurrency(), 1U);
}

std::uint64_t random_number(std::error_code& error) {
    std::uint64_t number = 0;
    error = error_if(getentropy(&number, sizeof number) != 0);
    return number;
}

std::error_code replace_process(const fs::path& program, std::span<const std::string> arguments) {
    std::vector<const char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), &std::string::c_str);
    return error_if(execv(program.c_str(), const_cast<char* const*>(words.data())) != 0);
}

bool has_library(const char* name) {
    return dlopen(name, RTLD_LAZY) != nullptr;
}

bool loads_libraries() {
#ifdef __linux__
    // A program that is linked statically has no table of symbols to look in.
    return dlsym(RTLD_DEFAULT, "dlopen") != nullptr;
#else
    return false;
#endif
}

std::shared_ptr<void> load_library(const File& file, std::string& message) {
    const std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file.descriptor());
    if (void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) return {library, dlclose};
    message = dlerror();
    return nullptr;
}

void* find_symbol(void* library, const char* name) {
    return dlsym(library, name);
}

}  // namespace urtext::platform
