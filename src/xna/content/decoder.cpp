#include "xna/content/decoder.hpp"

#include "core/ascii.hpp"
#include "core/slashed_names.hpp"

namespace urtext::xna {

Decoder::Decoder(const Container& container, std::string_view name, const AssetOptions& options,
                 TypeTable& types, Reader start)
    : in(start),
      budget(container.payload.size()),
      container_(container),
      name_(name),
      options_(options),
      types_(types) {}

void Decoder::read_shared() {
    while (asset_.shared.size() < types_.list().shared_count)
        asset_.shared.push_back(read_object_as("shared resource"));
}

Asset Decoder::decode() {
    asset_.warnings = container_.warnings;
    try {
        is_in_root_ = true;
        asset_.root = read_object_as("root");
        is_in_root_ = false;
        read_shared();
        if (in.remaining() > 0 && unproven_ != nullptr)
            malformed(place(), "{} bytes follow the last object", in.remaining());
        std::ranges::move(added_shared_, std::back_inserter(asset_.shared));
        for (const auto& link : pending_links_) link(asset_.shared);
    } catch (Failure& failure) {
        if (unproven_ != nullptr && failure.error().code == ErrorCode::malformed)
            failure.error().message += fmt::format(
                "; if this file's {} is not laid out as {}, give a schema", unproven_->name,
                unproven_->own->origin == GameType::Origin::assumed ? "types of that name usually are"
                                                                    : "its assembly says");
        throw;
    }
    if (in.remaining() > 0)
        warn(place(),
             fmt::format("{} bytes follow the last object; a schema may lack a member", in.remaining()));
    return std::move(asset_);
}

Asset Decoder::decode_shared() {
    read_shared();
    return std::move(asset_);
}

Object Decoder::read_object_as(std::string_view field) {
    const TypeLayout* const layout = types_.read_reader(in, field).second;
    return layout == nullptr ? Object() : read_with(*layout);
}

Object Decoder::read_model_tag() {
    if (is_in_root_ && depth_ == 1) tag_start = in;
    if (!unread_tag || unread_tag->offset != in.offset()) return read_object_as("model's tag");
    in.take(unread_tag->size, "model's tag");
    return {};
}

Object Decoder::read_bare(std::string_view type) {
    return read_with(types_.of(read_schema_type(type, *known_of(options_.types))));
}

SharedLink Decoder::read_shared_link() {
    const std::uint64_t start = in.offset();
    const std::uint32_t number = read_varint(in, "shared resource");
    if (number > types_.list().shared_count)
        malformed(at_byte(start), "shared resource: found {}, but there are {}", number,
                  types_.list().shared_count);
    return {static_cast<std::int32_t>(number) - 1};
}

SharedLink Decoder::add_shared(Object resource) {
    added_shared_.push_back(std::move(resource));
    return {static_cast<std::int32_t>(types_.list().shared_count + added_shared_.size() - 1)};
}

Reference Decoder::read_reference() {
    const std::string relative = read_string();
    if (relative.empty()) return nullptr;
    const std::string folder = options_.asset_name.substr(0, options_.asset_name.find_last_of("/\\") + 1);
    std::string name = clean_asset_name(folder + relative);
    Reference& reference = references_[lower_case(name)];
    if (!reference)
        reference = asset_.references.emplace_back(
            std::make_shared<ExternalReference>(ExternalReference{std::move(name)}));
    return reference;
}

void Decoder::warn(Place place, std::string message, Code code) {
    place.file = name_;
    asset_.warnings.push_back({std::move(place), std::move(message), code});
}

std::string clean_asset_name(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    return normal_name(path);
}

}  // namespace urtext::xna
