#include <gmock/gmock.h>

#include "quake3/demo/bit_reader.hpp"
#include "quake3/demo/canonical.hpp"
#include "quake3/demo/configstrings.hpp"
#include "support/binary.hpp"
#include "support/openarena.hpp"
#include "support/quake3_models.hpp"
#include "support/results.hpp"
#include "urtext/formats/demo.hpp"
#include "urtext/formats/summary.hpp"

namespace urtext::testing {
namespace {

using namespace quake3;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<TableRow> demo_table(const std::string& name) {
    return read_table(own_data("quake3-demos-models/" + name));
}

TableRow summary_row(const std::string& name, const Blob& content, Warnings* warnings = nullptr) {
    const Summary summary = value_of(summary_of({name, content}));
    if (warnings != nullptr) *warnings = summary.warnings;
    TableRow row;
    for (const auto& [field, value] : summary.fields) row[field] = value_text(value);
    return row;
}

std::string demo_name(const TableRow& row) {
    return row.at(row.at("member") == "-" ? "path" : "member");
}

constexpr const char* content_columns =
    "protocol map client_slot gamestates commands snapshots entity_states most_entities first_server_time "
    "last_server_time "
    "configstring_crc baseline_crc command_crc player_crc entity_crc";
constexpr const char* file_columns = "bytes ending bytes_read messages dropped_snapshots";

std::string cut_of(const std::string& demo, std::int32_t protocol, const DemoPart& part = {}) {
    DemoReader reader = value_of(DemoReader::open(exact_copy(demo), protocol));
    std::string cut;
    value_of(cut_demo(reader, part, [&](Bytes bytes) -> Result<void> {
        cut += as_text(bytes);
        return {};
    }));
    return cut;
}

TEST(DemoTables, OfCodeWordsMasksAndFieldsAreThoseOfTheEngines) {
    for (const TableRow& row : demo_table("huffman.tsv")) {
        const auto byte = static_cast<std::uint8_t>(std::stoi(row.at("byte")));
        std::string bits;
        for (unsigned i = 0; i < demo::code_length(byte); ++i)
            bits += static_cast<char>('0' + (demo::code_word(byte) >> i & 1));
        EXPECT_EQ(bits, row.at("code"));
    }
    for (const TableRow& row : demo_table("old-masks.tsv")) {
        std::uint64_t mask = 0;
        for (const std::string& field : split(row.at("fields"), ' '))
            mask |= std::uint64_t{1} << std::stoi(field);
        EXPECT_EQ(demo::common_masks()[std::stoi(row.at("mask"))], mask);
    }
    std::map<const demo::FieldTable*, std::size_t> sizes;
    for (const TableRow& row : demo_table("fields.tsv")) {
        if (row.at("table") == "60") continue;  // Wolfenstein's.
        const demo::Protocol& protocol = demo::protocol_numbered(std::stoi(row.at("table")));
        const demo::FieldTable& table = row.at("state") == "entity" ? protocol.entity : protocol.player;
        const std::size_t index = sizes[&table]++;
        const demo::NetField& field = table.fields.at(index);
        const char* const integer = field.is_signed ? "signed" : "unsigned";
        EXPECT_EQ(fmt::format("{} {} {}", table.names[index], field.bits == 0 ? "float" : integer,
                              field.bits == 0 ? 32 : field.bits),
                  cells(row, "field type bits"));
    }
    for (const auto& [table, size] : sizes) EXPECT_EQ(table->fields.size(), size);
}

class RealDemos : public ::testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (GetParam() && !external()) GTEST_SKIP() << "needs the external tier";
        rows = demo_table("demos.tsv");
        std::erase_if(rows,
                      [](const TableRow& row) { return row.at("repo").starts_with("deb:") == GetParam(); });
        ASSERT_EQ(rows.size(), GetParam() ? 53U : 7U);
    }

    std::vector<TableRow> rows;
};

TEST_P(RealDemos, GiveTheFiguresOfTheirEngines) {
    for (const TableRow& row : rows) {
        SCOPED_TRACE(demo_name(row));
        Warnings warnings;
        const TableRow found = summary_row(demo_name(row), listed_file(row).value(), &warnings);
        EXPECT_EQ(cells(found, content_columns), cells(row, content_columns));
        EXPECT_EQ(cells(found, file_columns), cells(row, file_columns));
        const bool is_broken = row.at("ending") == "cut" || row.at("ending") == "damaged";
        ASSERT_EQ(warnings.size(), is_broken ? 1U : 0U) << text_of(warnings);
        EXPECT_TRUE(!is_broken || warnings[0].place.offset == std::stoul(row.at("bytes_read")));
    }
}

TEST_P(RealDemos, KeepAllThatTheyHoldWhenWrittenAnew) {
    for (const TableRow& row : rows) {
        if (row.at("snapshots") == "0" || std::stoi(row.at("bytes")) > 1'400'000) continue;
        const std::string copy =
            cut_of(std::string(listed_file(row).value().text()), std::stoi(row.at("protocol")));
        const TableRow found = summary_row(demo_name(row), exact_copy(copy));
        EXPECT_EQ(cells(found, content_columns), cells(row, content_columns)) << demo_name(row);
        EXPECT_EQ(found.at("ending"), "marker");
    }
}

TEST_P(RealDemos, GiveEachSnapshotThatWasRecorded) {
    std::size_t compared = 0;
    for (const TableRow& row : rows) {
        const std::string name = demo_name(row).substr(demo_name(row).rfind('/') + 1);
        const std::string table =
            fmt::format("snapshots/{}{}.tsv", name, std::stoi(row.at("protocol")) <= 48 ? ".first40" : "");
        if (!exists(own_data("quake3-demos-models/" + table))) continue;
        const Arrays states = value_of(demo_states_of({name, listed_file(row).value()}));
        for (const TableRow& expected : demo_table(table)) {
            const auto word = [&](const std::string& column_name) {
                const Column& column = *std::ranges::find(states.columns, column_name, &Column::name);
                return load_unaligned<std::uint32_t>(static_cast<const char*>(column.data) +
                                                     std::stoul(expected.at("snapshot")) * column.stride);
            };
            const auto real = [&](int axis) {
                return std::bit_cast<float>(word(fmt::format("origin[{}]", axis)));
            };
            ASSERT_EQ(fmt::format("{} {} {} {} {} {} {} {:08x} {:08x} {:.9g} {:.9g} {:.9g}", word("snapshot"),
                                  word("sequence"), word("server_time"), word("delta"), word("flags"),
                                  word("commands"), word("entities"), word("player_crc"), word("entity_crc"),
                                  real(0), real(1), real(2)),
                      cells(expected,
                            "snapshot sequence server_time delta flags commands entities player_crc "
                            "entity_crc origin"));
        }
        ++compared;
    }
    EXPECT_EQ(compared, GetParam() ? 3U : 1U);
}

INSTANTIATE_TEST_SUITE_P(All, RealDemos, ::testing::Bool(),
                         [](const auto& instance) { return instance.param ? "external" : "OpenArena"; });

TEST(Demos, OfAnotherWriterGiveTheClientsFiguresOrAWarningWhereItStops) {
    const std::vector<TableRow> rows = demo_table("written/demos.tsv");
    ASSERT_EQ(rows.size(), 3U);
    for (const TableRow& row : rows) {
        Warnings warnings;
        const TableRow found = summary_row(
            row.at("file"), exact_copy(read_text(own_data("quake3-demos-models/written/" + row.at("file")))),
            &warnings);
        if (row.at("ending") != "damaged") {
            EXPECT_EQ(cells(found, content_columns) + cells(found, file_columns),
                      cells(row, content_columns) + cells(row, file_columns));
            continue;
        }
        EXPECT_EQ(cells(found, content_columns), cells(rows[0], content_columns));
        ASSERT_EQ(warnings.size(), 1U);
        EXPECT_EQ(warnings[0].code, Code::refused_demo);
        EXPECT_EQ(warnings[0].place.offset, std::stoul(row.at("bytes_read")));
    }
}

TEST(Demos, TellOfPlayersChatAndKillsOnlyForModsThatAreKnown) {
    const TableRow row = summary_row("a.dm_68", exact_copy(sample_demo()));
    EXPECT_EQ(
        row.at("players"),
        "((slot 0, name Ann, team free, model doll), (slot 1, name Bob, team blue, model doll/default))");
    EXPECT_EQ(row.at("chat"), "((demo_time 100, team false, text Ann^7: ^2hello))");
    EXPECT_EQ(row.at("kills"),
              "((demo_time 200, killer Ann, killer_slot 0, victim Bob, victim_slot 1, cause railgun))");
    Gamestate other = sample_gamestate();
    other.configstrings[0] = R"(\gamename\q3ut4)";
    EXPECT_FALSE(summary_row("a.dm_68", exact_copy(demo_file(other, sample_frames()))).contains("kills"));
}

TEST(Demos, CutAnywhereGiveTheRecordsBefore) {
    const std::string demo = sample_demo();
    std::vector<std::uint64_t> starts;
    DemoReader whole = value_of(DemoReader::open(exact_copy(demo), 68));
    while (const DemoMessage* const message = value_of(whole.next())) starts.push_back(message->offset);
    starts.push_back(demo.size() - 8);
    for (std::size_t size = 0; size < demo.size(); ++size) {
        const auto count = std::ranges::upper_bound(starts, size) - starts.begin() - 1;
        const TableRow row = summary_row("a.dm_68", exact_copy(demo.substr(0, size)));
        ASSERT_EQ(cells(row, "ending bytes_read messages"),
                  fmt::format("{} {} {}", starts[count] == size ? "no-marker" : "cut", starts[count], count));
    }
}

TEST(Demos, NameARecordThatIsTooShortOrHasNoCodeWord) {
    const auto fault_of = [](const std::string& message) {
        Warnings warnings;
        const std::string header =
            std::string(4, '\1') + static_cast<char>(message.size()) + std::string(3, '\0');
        summary_row("a.dm_68", exact_copy(header + message), &warnings);
        return text_of(warnings);
    };
    // The byte 0 has the code word 01, and no byte has 00000000100.
    EXPECT_THAT(fault_of("\xaa"), HasSubstr("runs past its end"));
    EXPECT_THAT(fault_of(std::string("\xaa\0\1\xaa\xaa", 5)), HasSubstr("no code word"));
    EXPECT_THAT(fault_of(std::string("\0\1\xaa\xaa\xaa", 5)), HasSubstr("no code word"));
}

TEST(Demos, AreReadTheSameAByteAtATimeAndStopWhereTheirInputFails) {
    const std::string demo = sample_demo(91);
    std::size_t position = 0;
    std::size_t fails_at = SIZE_MAX;
    const auto input = [&](std::span<std::uint8_t> buffer) -> Result<std::size_t> {
        if (position == fails_at) return tl::unexpected(Error{ErrorCode::io, {}, "lost"});
        if (position == demo.size()) return 0;
        buffer[0] = demo[position++];
        return 1;
    };
    DemoReader slow = value_of(DemoReader::open(input, 91));
    DemoReader quick = value_of(DemoReader::open(exact_copy(demo), 91));
    EXPECT_EQ(to_json(value_of(summarise_demo(slow))), to_json(value_of(summarise_demo(quick))));
    std::tie(position, fails_at) = std::pair(0, 200);
    slow = value_of(DemoReader::open(input, 91, "name"));
    EXPECT_EQ(error_of(summarise_demo(slow)), "name: lost");
}

// 29 and 30 start the maps of Quake 1 and Half-Life, and the others a BMP and a gzip file.
TEST(Demos, AreToldFromWhatTheirFirstNumberIsTheSignatureOf) {
    const std::string demo = demo_file(sample_gamestate(), sample_frames(1));
    const std::size_t second = 8 + load_unaligned<std::int32_t>(&demo[4]);
    for (const std::int32_t first : {29, 30, 0x4d42, 0x088b1f}) {
        const Blob file = exact_copy(with_value_at(with_value_at(demo, 0, first), second, first + 1));
        EXPECT_EQ(summary_row("a.dm_68", file).at("snapshots"), "1");
    }
    EXPECT_THAT(error_of(summary_of({"renamed.bin", exact_copy(demo)})), HasSubstr("only its extension"));
}

void fill_at_random(const demo::FieldTable& table, void* state, std::mt19937& random) {
    constexpr std::array reals{0.0f,     -0.0f, 1.0f,  -4096.0f,  4095.0f, 4096.0f,
                               -4097.0f, 0.1f,  1e30f, -INFINITY, NAN};
    for (const demo::NetField& field : table.fields) {
        const auto integer = static_cast<std::uint32_t>(random() % 3 == 0 ? 0 : random());
        if (random() % 4 == 0)
            field.set(state, field.bits == 0 ? std::bit_cast<std::uint32_t>(reals[random() % reals.size()])
                                             : integer);
    }
}

TEST(DemoWriters, WriteAnyStatesSoThatTheyAreReadBackCutToTheirWidths) {
    std::mt19937 random(23);
    for (const std::int32_t number : {3, 48, 68, 73, 90, 91}) {
        const demo::Protocol& protocol = demo::protocol_numbered(number);
        std::vector<DemoFrame> frames(300);
        std::map<std::int32_t, EntityState> entities;
        Snapshot snapshot;
        for (DemoFrame& frame : frames) {
            fill_at_random(protocol.player, &snapshot.player, random);
            (snapshot.player.*demo::player_arrays[random() % 4].values)[random() % 16] =
                static_cast<std::int32_t>(random());
            for (int i = 0; i < 4; ++i) {
                const auto entity = static_cast<std::int32_t>(random() % 32 * 33 % 1023);
                if (i == 0) entities.erase(entity);
                if (i > 0)
                    fill_at_random(protocol.entity,
                                   &entities.try_emplace(entity, EntityState{entity}).first->second, random);
            }
            frame.snapshot = snapshot;
            for (const auto& [key, state] : entities) frame.snapshot.entities.push_back(state);
        }
        DemoReader reader = value_of(DemoReader::open(
            exact_copy(demo_file({{}, frames[9].snapshot.entities}, frames, number)), number));
        value_of(reader.next());
        for (const DemoFrame& frame : frames)
            ASSERT_EQ(words_of(copy_of(*value_of(reader.next())->snapshot), number),
                      words_of(as_sent(frame.snapshot, number), number))
                << number;
    }
}

TEST(DemoWriters, SpreadManyCommandsOverRecordsAndRefuseWhatNoClientTakes) {
    std::vector<DemoFrame> frames = sample_frames(2);
    frames[1].commands.assign(100, std::string(1000, 'x'));
    Warnings warnings;
    EXPECT_EQ(cells(summary_row("a.dm_68", exact_copy(demo_file(sample_gamestate(), frames)), &warnings),
                    "commands snapshots dropped_snapshots"),
              "100 2 0");
    EXPECT_EQ(text_of(warnings), "");

    DemoWriter writer = value_of(DemoWriter::create([](Bytes) { return Result<void>(); }, 68));
    EXPECT_THAT(error_of(writer.write({}, &frames[0].snapshot)), HasSubstr("starts with a gamestate"));
    EXPECT_THAT(error_of(writer.write(Gamestate{std::vector(40, std::string(1000, 'x'))})),
                HasSubstr("the game's client stops past 16384"));
    value_of(writer.write(sample_gamestate()));
    EXPECT_EQ(writer.write(std::vector{std::string(1024, 'x')}, nullptr).error().code, ErrorCode::limit);
    std::ranges::reverse(frames[0].snapshot.entities);
    EXPECT_THAT(error_of(writer.write({}, &frames[0].snapshot)), HasSubstr("must rise"));
    EXPECT_THAT(error_of(DemoWriter::create({}, 60)), HasSubstr("protocol: found 60"));
}

TEST(DemoCuts, StartWithTheConfigstringsOfTheirMomentEvenBetweenThePiecesOfOne) {
    const std::string long_text(2500, 'x');
    std::vector<DemoFrame> frames = sample_frames();
    frames[3].commands = {R"(cs 544 "n\Anna")"};
    const std::vector<std::string> pieces = demo::configstring_commands(7, long_text);
    ASSERT_EQ(pieces.size(), 3U);
    for (std::size_t i = 0; i < pieces.size(); ++i) frames[8 + i].commands = {pieces[i]};
    DemoReader reader = value_of(
        DemoReader::open(exact_copy(cut_of(demo_file(sample_gamestate(), frames), 68, {440, 600})), 68));
    EXPECT_EQ(value_of(reader.next())->gamestate->configstrings[544], R"(n\Anna)");
    std::vector<float> places;
    while (const DemoMessage* const message = value_of(reader.next())) {
        if (message->snapshot != nullptr) places.push_back(message->snapshot->player.origin[0]);
    }
    EXPECT_THAT(places, ElementsAre(90, 100, 110, 120));
    EXPECT_EQ(reader.configstrings()[7], long_text);
}

}  // namespace
}  // namespace urtext::testing
