#pragma once

#include "level/cache/format.hpp"
#include "level/samples.hpp"

namespace urtext::testing {

/// Takes a sample's warm cache apart, and puts it back with one record changed.
class PackEditor {
public:
    explicit PackEditor(const SampleGame& game);

    /// Those that have a record.
    const std::vector<level::ManifestEntry>& entries() const { return entries_; }
    const level::ManifestEntry& entry(std::string_view kind, std::string_view name) const;

    std::string record(const level::ManifestEntry& entry) const;
    std::string payload(const level::ManifestEntry& entry) const;
    void replace(const level::ManifestEntry& entry, const std::string& record) const;
    /// With checksums that fit.
    void forge(const level::ManifestEntry& entry, const std::string& payload) const;

private:
    const level::PackDirectory::Slot& slot_of(const level::ManifestEntry& entry) const;

    fs::path path_;
    ScratchFolder copy_;  ///< The pack is read from there, since Windows replaces no file that is mapped.
    level::Pack pack_;
    std::vector<level::ManifestEntry> entries_;
};

/// With its header changed, and that header's checksum made to fit.
std::string with_header(const std::string& record, const std::function<void(level::RecordHeader&)>& change);
std::string with_payload(const std::string& record, const std::string& payload);
std::string payload_of(const std::string& record);

}  // namespace urtext::testing
