#include "support/openarena.hpp"

#include "core/failure.hpp"
#include "support/folders.hpp"
#include "urtext/files/disk.hpp"
#include "urtext/quake3/pk3.hpp"

namespace urtext::testing {

std::vector<TableRow> map_table(std::string_view name) {
    return read_table(own_data("quake3-maps") / name);
}

Blob read_map(const TableRow& row) {
    return unwrap(unwrap(quake3::mount(std::array{packaged(row.at("pk3"))})).read(row.at("map")));
}

std::optional<Blob> listed_file(const TableRow& row) {
    if (row.at("member") != "-")
        return unwrap(unwrap(quake3::mount(std::array{baseoa().parent_path() / row.at("path")}))
                          .read(row.at("member")));
    if (!external()) return std::nullopt;
    return unwrap(read_file(*external() / "demos" /
                            (row.at("sha256") + row.at("path").substr(row.at("path").rfind('.')))));
}

Blob read_recorded_map(std::string_view name) {
    for (const TableRow& row : map_table("index.tsv")) {
        if (row.at("name") == name) return read_map(row);
    }
    throw std::runtime_error(fmt::format("{} has no recorded answers", name));
}

std::string recorded_queries(std::string_view name) {
    return read_text(own_data(fmt::format("quake3-maps/{}.queries.gz", name)));
}

std::string recorded_answers(std::string_view name) {
    return read_text(own_data(fmt::format("quake3-maps/{}.answers.gz", name)));
}

}  // namespace urtext::testing
