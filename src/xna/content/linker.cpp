#include "xna/content/linker.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/limits.hpp"

namespace urtext::xna {

Error missing_asset(const std::string& name) {
    return {ErrorCode::not_found, Place{name}, "the content has no .xnb, .fxb, .dds or .png of that name"};
}

Linker::Linked Linker::load(const std::string& name) {
    if (const auto known = assets_.find(lower_case(name)); known != assets_.end()) return known->second;
    Linked asset = read_(name).map([&](Unlinked unlinked) { return link(name, std::move(unlinked)); });
    // While a load is under way, a broken file is read once however many refer to it.
    if (asset || !under_way_.empty()) assets_.emplace(lower_case(name), asset);
    return asset;
}

std::shared_ptr<const Asset> Linker::link(const std::string& name, Unlinked unlinked) {
    Asset& asset = unlinked.asset;
    under_way_.push_back(lower_case(name));
    const auto leave = [&] {
        under_way_.pop_back();
        if (under_way_.empty()) std::erase_if(assets_, [](const auto& entry) { return !entry.second; });
    };
    try {
        for (const auto& reference : asset.references) {
            if (const std::string lack = resolve(*reference); !lack.empty())
                asset.warnings.push_back({Place{unlinked.location}, fmt::format("goes without {}", lack),
                                          Code::missing_dependency, reference->name});
        }
    } catch (...) {
        leave();  // Otherwise a later load would see this asset as a circular reference.
        throw;
    }
    leave();
    warnings_.insert(warnings_.end(), asset.warnings.begin(), asset.warnings.end());
    return std::make_shared<const Asset>(std::move(asset));
}

std::string Linker::resolve(ExternalReference& reference) {
    if (std::ranges::count(under_way_, lower_case(reference.name)) > 0)
        return reference.name + ": it refers back to this asset";
    if (under_way_.size() > limits::object_depth)
        return fmt::format("{}: references lie more than {} deep", reference.name, limits::object_depth);
    const Linked asset = load(reference.name);
    if (asset || is_fatal(asset.error())) reference.target = unwrap(asset)->root;
    return asset ? std::string() : describe(asset.error());
}

}  // namespace urtext::xna
