// Lists the cliffs around the start of a Factorio map: example_factorio 123456
#include <cstdio>

#include "urtext/core/text.hpp"
#include "urtext/factorio/cliffs.hpp"

int main(int count, char** words) {
    using namespace urtext;
    const std::optional<std::int32_t> seed = parse_word(count == 2 ? words[1] : "");
    if (!seed) return std::puts("usage: example_factorio MAP_SEED"), 2;

    const factorio::Definitions stock = factorio::Definitions::stock();
    const auto cliffs = stock.settings("nauvis", static_cast<std::uint32_t>(*seed))
                            .and_then([&](const factorio::Settings& settings) {
                                return factorio::Surface::create(stock, settings);
                            })
                            .and_then([](const factorio::Surface& nauvis) {
                                return find_cliffs(nauvis, {-256, -256, 256, 256});
                            });
    if (!cliffs) return std::puts(describe(cliffs.error()).c_str()), 1;

    for (const auto& [x, y, orientation] : *cliffs)
        std::printf("%g %g %s\n", x, y, std::string(name_of(orientation)).c_str());
}
