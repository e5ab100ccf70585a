#include "urtext/quake3/urt/records.hpp"

#include <algorithm>
#include <bit>

#include "core/failure.hpp"

namespace urtext::quake3::urt {

Result<std::vector<Record>> userinfo_records(const std::string& info, std::span<const std::string> keys) {
    return guarded({}, [&] {
        InfoLookup lookup;
        std::vector<Record> records;
        for (const std::string& key : keys) {
            const InfoLookup::Found found = unwrap(lookup.find(info.c_str(), key.c_str()));
            records.push_back({{"key", key},
                               {"found", found.hit},
                               {"value", found.value},
                               {"selector", lookup.selector ? 1 : 0}});
        }
        return records;
    });
}

Result<Record> scan_record(std::string_view input, std::string_view format) {
    return guarded({}, [&] {
        const Scan found = unwrap(scan(input, format));
        List stored;
        List bits;
        for (const auto& value : found.stored) {
            std::visit(
                [&](auto number) {
                    stored.emplace_back(number);
                    bits.emplace_back(fmt::format("{:08x}", std::bit_cast<std::uint32_t>(number)));
                },
                value);
        }
        return Record{{"result", found.result},
                      {"stored", std::move(stored)},
                      {"bits", std::move(bits)},
                      {"unread", input.substr(found.consumed)}};
    });
}

Result<Record> session_record(const SessionTexts& texts) {
    return guarded({}, [&] {
        Client client;
        std::ranges::copy(texts.before, client.session.begin() + 1);
        const SessionInputs inputs{texts.stack_words, texts.team_conditions, texts.team_conditions ? 1 : 0};
        RecordingEngine engine;
        engine.cvars = {{"session0", texts.session}, {"sessIgnore0", texts.ignore}};
        ModuleState module;
        unwrap(restore_session(engine, module, 0, client, inputs));
        unwrap(write_session(engine, 0, client));

        List ignored;
        for (std::size_t slot = 0; slot < client.ignored.size(); ++slot) {
            if (client.ignored[slot] != 0) ignored.emplace_back(slot);
        }
        const std::size_t reached = unwrap(scan(texts.session, session_format)).stored.size();
        Record record{{"session", to_list(client.session)},
                      {"reached", reached},
                      {"ignored", std::move(ignored)},
                      {"written", engine.cvars["session0"]},
                      {"written_ignore", engine.cvars["sessIgnore0"]}};
        if (reached < client.session.size()) {
            record.push_back(
                {"problem",
                 fmt::format("the scan stops in integer {}: an integer is only digits, and a comma "
                             "must follow. Of the rest, those up "
                             "to the fifth keep their old values, and the others come from the stack",
                             reached)});
        }
        return record;
    });
}

}  // namespace urtext::quake3::urt
