#include <gmock/gmock.h>

#include "core/failure.hpp"
#include "core/value_crc.hpp"
#include "quake3/script/reader.hpp"
#include "support/binary.hpp"
#include "support/openarena.hpp"
#include "support/puppet.hpp"

namespace urtext::testing {
namespace {

using quake3::script::ScriptReader;
using quake3::script::Token;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

quake3::script::Host host_with(const std::map<std::string, std::string>& files) {
    return {[files](std::string_view path) {
                return files.contains(std::string(path))
                           ? std::optional(exact_copy(files.at(std::string(path))))
                           : std::nullopt;
            },
            [](std::string_view) {}};
}

TEST(Scripts, GiveTheEnginesTokensAndFaults) {
    const quake3::script::Host host = host_with({{"inc.h", "#define K 7\nfrom_inc\n"}});
    std::optional<ScriptReader> reader;
    std::size_t cases = 0;
    for (TableRow row : read_table(own_data("quake3-demos-models/script-cases.tsv"))) {
        SCOPED_TRACE(cells(row, "case index"));
        if (row.at("index") == "0") {
            reader.emplace(host, "case", exact_copy(unescaped(row.at("text"))), quake3::script::Macros());
            ++cases;
        }
        const std::optional<Token> token = reader->next();
        EXPECT_EQ(reader->line(), std::stoi(row.at("line")));
        if (!token) {
            EXPECT_EQ(reader->has_had_error() ? "error" : "end", row.at("type"));
            continue;
        }
        EXPECT_EQ(fmt::format("{} {} {}", static_cast<int>(token->type), token->subtype, token->text),
                  cells(row, "type subtype") + ' ' + unescaped(row["string"]));
        EXPECT_THAT(row.at("int"),
                    ::testing::AnyOf("-", std::to_string(static_cast<std::int32_t>(token->integer))));
        EXPECT_THAT(row.at("float"),
                    ::testing::AnyOf("-", fmt::format("{:08x}", std::bit_cast<std::uint32_t>(token->real))));
    }
    EXPECT_EQ(cases, 78U);
}

TEST(Scripts, OfOpenArenaGiveTheEnginesTokens) {
    const std::vector<TableRow> rows = read_table(own_data("quake3-demos-models/scripts.tsv"));
    EXPECT_EQ(rows.size(), 69U);
    for (const TableRow& row : rows) {
        const SearchPath files = value_of(quake3::mount(std::array{baseoa().parent_path() / row.at("path")}));
        const std::string root = row.at("root") == "." ? "" : row.at("root") + '/';
        const auto read = [&](std::string_view path) {
            const Result<Blob> content = files.read(root + std::string(path));
            return content ? std::optional(*content) : std::nullopt;
        };
        const quake3::script::Host host{read, [](std::string_view) {}};
        ScriptReader reader(host, row.at("member"), listed_file(row).value(), {});
        ValueCrc crc;
        std::size_t count = 0;
        for (; const std::optional<Token> token = reader.next(); ++count) {
            crc.add(token->type, token->subtype);
            if (token->type == Token::Type::number)
                crc.add(static_cast<std::int32_t>(token->integer), token->real);
            for (const char c : token->text + '\0') crc.add(c);
        }
        EXPECT_EQ(fmt::format("{} {} {}", count, crc.text(), reader.has_had_error() ? "error" : "end"),
                  cells(row, "tokens token_crc ending"))
            << row.at("member");
    }
}

TEST(Scripts, ThatWouldNeverEndOrFillMemoryAreStopped) {
    const auto outcome = [](const std::string& text) {
        const quake3::script::Host host = host_with({{"self", "#include \"self\"\nx"}});
        ScriptReader reader(host, "top", exact_copy(text), {});
        const std::string error = error_of(guarded({}, [&] { reader.next(); }));
        return error + (reader.has_had_error() ? " printed" : "");
    };
    EXPECT_THAT(outcome("#define A B\n#define B A\nA"), HasSubstr("top: line 3: one token takes more than"));
    EXPECT_THAT(outcome("#define A B B\n#define B A A\nA"), HasSubstr("hold more than"));
    EXPECT_EQ(outcome("#include \"self\"\n"), "(no error) printed");
    EXPECT_EQ(outcome("$evalint(" + std::string(5000, '(') + "1"), "(no error) printed");
    EXPECT_EQ(outcome("\"" + std::string(1022, 'x') + "\""), "(no error) printed");
    EXPECT_EQ(outcome("\"" + std::string(1020, 'x') + "\""), "(no error)");
}

TEST(Scripts, AreReadThroughTheirSystemCalls) {
    constexpr std::int32_t buffer = Puppet::buffer;
    Puppet puppet;
    puppet.folder.write("game/a.txt", "\n\nTWICE(3)\n#error stop");
    puppet.call("BotLibDefine", {"TWICE(x) $evalint(2 * x)"});
    puppet.call("ScriptLoad", {"absent"});
    puppet.call("ScriptLoad", {"a.txt"});
    puppet.call("ScriptLoad", {"a.txt"});
    puppet.call("ScriptReadToken", {2, buffer});
    puppet.show(buffer + 8);
    puppet.call("ScriptFileAndLine", {2, buffer, buffer + 200});
    puppet.call("ScriptReadToken", {2, buffer});
    puppet.call("ScriptFree", {1});
    puppet.call("ScriptFree", {1});
    puppet.call("ScriptReadToken", {64, buffer});
    puppet.call("ScriptLoad", {"a.txt"});
    ASSERT_EQ(puppet.start(), "");
    std::string results;
    for (const std::string& call : puppet.calls) results += call.back();
    EXPECT_EQ(results, "101210101001");
    EXPECT_THAT(std::vector({puppet.calls[5], puppet.calls[6]}),
                ElementsAre("DebugPolygonDelete(6) = 0", R"(ScriptFileAndLine(2, "a.txt", 3) = 1)"));
    EXPECT_THAT(puppet.console, HasSubstr("Error: file a.txt, line 4: #error stop"));
}

/// The texts of its tokens, and then "error" if it has one.
std::string words_of_script(const std::string& text) {
    const quake3::script::Host host = host_with({});
    ScriptReader reader(host, "case", exact_copy(text), quake3::script::Macros());
    std::string words;
    while (const std::optional<Token> token = reader.next()) words += token->text + ' ';
    return words + (reader.has_had_error() ? "error" : "end");
}

TEST(Scripts, MacrosJoinAndQuoteOnlyWhatTheyCan) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"#define J(a, b) a ## b\nJ(x, 1)", "x1 end"},
        {"#define J(a, b) a ## b\nJ(\"x\", \"y\")", "xy end"},
        {"#define J(a, b) a ## b\nJ(\"x\", y)", "error"},
        {"#define J(a, b) a ## b\nJ(x, +)", "error"},
        {"#define Q(a) #a\nQ(\"x\")", "\"x\" end"},
        {"#define N() 1\nN", "1 end"},
        {"#define M(\nx", "error"},
        {"#define M(a\nx", "error"},
        {"#define M(a b) a\nx", "error"},
        {"#define M(a, a) a\nx", "error"}};
    for (const auto& [text, words] : cases) EXPECT_EQ(words_of_script(text), words) << text;
}

TEST(Scripts, AConditionIsWorkedOutAsInCOrRefused) {
    const auto outcome_of = [](const std::string& condition) {
        return words_of_script("#if " + condition + "\nyes\n#else\nno\n#endif");
    };
    for (const char* holds : {"0 || 2", "6 / -1 == -6", "5 % -1 == 0"})
        EXPECT_EQ(outcome_of(holds), "yes end") << holds;
    EXPECT_EQ(outcome_of("0 && 1"), "no end");
    for (const char* wrong : {"1 % 0", "- (1)", "defined 1"}) EXPECT_EQ(outcome_of(wrong), "error") << wrong;
    EXPECT_EQ(words_of_script("$evalfloat(1 << 2)"), "error");
}

}  // namespace
}  // namespace urtext::testing
