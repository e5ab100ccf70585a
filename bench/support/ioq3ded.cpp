#include "support/ioq3ded.hpp"

#include "support/folders.hpp"

namespace urtext::bench {

std::vector<std::string> ioq3ded_command(const std::filesystem::path& home,
                                         const std::vector<std::string>& commands) {
    std::vector<std::string> line{"env", "HOME=" + home.string(),
                                  testing::packaged("usr/lib/ioquake3/ioq3ded")};
    const auto set = [&](const std::string& name, const std::string& value) {
        line.insert(line.end(), {"+set", name, value});
    };
    set("dedicated", "1");
    set("net_enabled", "0");
    for (const char* master : {"sv_master1", "sv_master2", "sv_master3"}) set(master, "\"\"");
    set("com_basegame", "baseoa");
    set("fs_basepath", testing::packaged("usr/lib/openarena-server"));
    set("fs_homepath", home);
    set("fs_game", "peer");
    set("sv_pure", "0");
    set("bot_enable", "0");
    line.insert(line.end(), commands.begin(), commands.end());
    line.emplace_back("+quit");
    return line;
}

}  // namespace urtext::bench
