#pragma once

#include "core/array_builder.hpp"
#include "urtext/xna/asset.hpp"

namespace urtext::xna {

/// Sets the targets of references, and keeps one instance of each asset. For one thread at a time.
class Linker {
public:
    using Linked = Result<std::shared_ptr<const Asset>>;

    struct Unlinked {
        Asset asset;
        std::string location;
    };

    /// `read` is given clean names.
    explicit Linker(std::function<Result<Unlinked>(const std::string& name)> read) : read_(std::move(read)) {}

    Linked load(const std::string& name);
    std::shared_ptr<const Asset> link(const std::string& name, Unlinked unlinked);
    Warnings take_warnings() { return std::exchange(warnings_, {}); }

private:
    /// Sets the reference's target. Returns why it could not, or an empty string.
    std::string resolve(ExternalReference& reference);

    std::function<Result<Unlinked>(const std::string&)> read_;
    TextMap<Linked> assets_;
    std::vector<std::string> under_way_;
    Warnings warnings_;
};

Error missing_asset(const std::string& name);

}  // namespace urtext::xna
