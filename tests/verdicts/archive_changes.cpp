#include <algorithm>

#include <fmt/format.h>

#include "support/binary.hpp"
#include "verdicts/sample.hpp"

namespace urtext::testing {
namespace {

constexpr std::string_view damaged_archive =
    "the archive breaks its format's rules, and the engine does not look";

// The map is the first member, so its records open the archive and the directory.
constexpr std::size_t local_header_size = 30;
constexpr std::size_t directory_record_size = 46;
constexpr std::size_t end_record_size = 22;

std::size_t directory_of(const std::string& zip) {
    return zip.find("PK\x01\x02");
}

/// Sets a field of the map's local header, and its copy in the directory.
template <class T>
std::string with_field(const std::string& zip, std::size_t local_offset, T value) {
    return with_value_at(with_value_at(zip, local_offset, value), directory_of(zip) + local_offset + 2,
                         value);
}

std::string zip_with_each(const auto& edit) {
    std::vector<ZipMember> members = Sample().members();
    for (ZipMember& member : members) edit(member);
    return build_zip(members);
}

std::string zip_with_more(const std::vector<ZipMember>& more) {
    std::vector<ZipMember> members = Sample().members();
    members.insert(members.end(), more.begin(), more.end());
    return build_zip(members);
}

Change with_archive(std::string_view what, std::string zip, std::string_view unseen_fault = {}) {
    return {fmt::format("archive: {}", what), game_with_archive(std::move(zip)), unseen_fault};
}

Change as_an_error(Change change) {
    change.is_error_anyway = true;
    return change;
}

Changes layout_changes(const std::string& zip) {
    return {
        with_archive("stored", zip_with_each([](ZipMember& member) { member.deflated = false; })),
        with_archive("names in capitals", zip_with_each([](ZipMember& member) {
                         for (char& letter : member.name) letter = static_cast<char>(std::toupper(letter));
                     })),
        with_archive("backslashes",
                     zip_with_each([](ZipMember& member) { std::ranges::replace(member.name, '/', '\\'); })),
        with_archive("entries for folders", zip_with_more({{"maps/", "", false}, {"textures/", "", false}})),
        with_archive("macOS's litter",
                     zip_with_more({{"__MACOSX/textures/t/._a.tga", "Mac OS X"}, {".DS_Store", "Bud1"}})),
        with_archive("macOS's litter among the scripts",
                     zip_with_more({{"scripts/._t.shader", std::string("\0\5\x16\7Mac OS X", 12)}})),
        with_archive("an empty map after the good one", zip_with_more({{"maps/t.bsp", ""}})),
        with_archive("a script twice", zip_with_more({{"scripts/t.shader", Sample().script()}}),
                     "one copy is never read"),
        with_archive("a name of 300 bytes", zip_with_more({{std::string(300, 'x'), "x"}}),
                     "no such name can be opened"),
        with_archive("a folder of old scripts", zip_with_more({{"scripts_old/t.shader", Sample().script()}})),
        {"archive: named in capitals", game_with_archive(zip, "LEVEL.PK3")},
        with_archive("zipped from the folder above",
                     zip_with_each([](ZipMember& member) { member.name.insert(0, "level/"); })),
        with_archive("names that start with ./",
                     zip_with_each([](ZipMember& member) { member.name.insert(0, "./"); })),
        with_archive("inside another", build_zip({{"level.pk3", zip}})),
    };
}

Changes record_changes(const std::string& zip) {
    const std::size_t end = zip.size() - end_record_size;
    return {
        with_archive("a comment", build_zip(Sample().members(), {.comment = "Made by a mapper"})),
        with_archive("zip64", build_zip(Sample().members(), {.zip64 = true})),
        with_archive("a program before it", repeated("MZ", 500) + zip),
        with_archive("bytes after it", zip + std::string(100, '\0'), damaged_archive),
        with_archive("half a download", zip.substr(0, zip.size() / 2)),
        with_archive("the last byte cut", zip.substr(0, zip.size() - 1), damaged_archive),
        with_archive("empty", ""),
        with_archive("a renamed 7z", "7z\xbc\xaf\x27\x1c" + std::string(100, '\0')),
        with_archive("the map's CRC wrong", with_field(zip, 14, 1), damaged_archive),
        with_archive("the map's two CRCs differ", with_value_at(zip, 14, 1)),
        with_archive("the map's sizes after its data",
                     with_field(zip, 6, std::uint16_t{8}).replace(14, 12, 12, '\0')),
        with_archive("the map marked as LZMA", with_field(zip, 8, std::uint16_t{14})),
        with_archive("the map marked as Deflate64", with_field(zip, 8, std::uint16_t{9})),
        as_an_error(with_archive("the map marked as encrypted", with_field(zip, 6, std::uint16_t{1}))),
        with_archive("the second disk of a set", with_value_at(zip, end + 4, std::uint16_t{1})),
        as_an_error(with_archive("the last member not counted",
                                 with_value_at(zip, end + 8, std::array<std::uint16_t, 2>{5, 5}))),
    };
}

}  // namespace

Changes archive_changes() {
    const std::string zip = build_zip(Sample().members());
    Changes changes = layout_changes(zip);
    for (Change& change : record_changes(zip)) changes.push_back(std::move(change));
    const std::array<std::tuple<std::string_view, std::size_t, std::size_t>, 3> records{
        {{"the map's header", 0, local_header_size},
         {"the map's record", directory_of(zip), directory_record_size},
         {"the last record", zip.size() - end_record_size, end_record_size}}};
    std::mt19937 random(4);
    for (std::size_t i = 0; i < 30; ++i) {
        const auto& [record, first, size] = records[i % records.size()];
        std::string damaged = zip;
        const std::string what = change_a_byte(damaged, first, size, random);
        changes.push_back(
            with_archive(fmt::format("{}, in {} at {}", what, record, first), damaged, damaged_archive));
    }
    return changes;
}

}  // namespace urtext::testing
