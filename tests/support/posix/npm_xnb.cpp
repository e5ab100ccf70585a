#include "support/npm_xnb.hpp"

#include "support/folders.hpp"

namespace urtext::testing {

std::vector<std::string> npm_unpack_command(const std::filesystem::path& from,
                                            const std::filesystem::path& to) {
    // It reads a buffer from the start of its memory, so a small file must not share Node's pool.
    return {"node", "-e", R"(
        const fs = require('fs');
        const [library, from, to] = process.argv.slice(1);
        const xnb = require(library);
        console.log = console.warn = () => {};
        Buffer.poolSize = 0;
        fs.mkdirSync(to, {recursive: true});
        (async () => {
            for (const name of fs.readdirSync(from).filter(name => name.endsWith('.xnb'))) {
                const stem = name.slice(0, -4);
                const unpack = async () => xnb.unpackToFiles(fs.readFileSync(`${from}/${name}`), {fileName: stem});
                for (const {data, extension} of await unpack().catch(error => (console.error(name, error.message), [])))
                    fs.writeFileSync(`${to}/${stem}.${extension}`, data instanceof Blob ? Buffer.from(await data.arrayBuffer()) : data);
            }
        })())", packaged("npm/node_modules/xnb/dist/xnb.cjs"), from, to};
}

}  // namespace urtext::testing
