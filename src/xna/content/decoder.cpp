#include "xna/content/decoder.hpp"

#include "core/ascii.hpp"
#include "core/slashed_names.hpp"

namespace urtext::xna {
namespace {

constexpr std::uint64_t payload_offset = 10;

}  // namespace

Decoder::Decoder(const Container& container, std::string_view name, const AssetOptions& options)
    : in(container.payload.bytes(), payload_offset),
      budget(container.payload.size()),
      container_(container),
      name_(name),
      options_(options) {}

std::uint32_t Decoder::read_varint(std::string_view field) {
    const Place start = place();
    std::uint64_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        const auto byte = in.read<std::uint8_t>(field);
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80 && value <= INT32_MAX) return static_cast<std::uint32_t>(value);
    }
    malformed(start, "{}: found a number of more than 31 bits", field);
}

std::size_t Decoder::read_count(std::size_t bytes_each, std::string_view field) {
    const std::size_t count = in.read<std::uint32_t>(field);
    if (count > in.remaining() / bytes_each)
        malformed(at_byte(in.offset() - 4), "{}: found {}, but only {} bytes are left", field, count,
                  in.remaining());
    return count;
}

std::string Decoder::read_string() {
    return std::string(as_text(in.take(read_varint("length of a string"), "string")));
}

void Decoder::read_table() {
    for (std::uint32_t left = read_varint("number of readers"); left > 0; --left) {
        const Place start = place();
        readers_.push_back({parse_type_name(read_string(), start)});
        listed_names_.insert(shortened(readers_.back().name).text());
        in.take(4, "reader's version");
    }
    const Place start = place();
    shared_count_ = read_varint("number of shared resources");
    if (shared_count_ > in.remaining())
        malformed(start, "number of shared resources: found {}, but only {} bytes are left", shared_count_,
                  in.remaining());
}

Outline Decoder::outline() {
    read_table();
    Outline outline{.shared_count = shared_count_};
    constexpr std::string_view built_in = "Microsoft.Xna.Framework.Content.";
    for (const ListedReader& reader : readers_)
        outline.readers.push_back(
            reader.name.text().substr(reader.name.name.starts_with(built_in) ? built_in.size() : 0));
    const std::uint32_t root = read_varint("root's reader");
    if (root > readers_.size())
        malformed(place(), "root's reader: found {}, but there are {}", root, readers_.size());
    if (root > 0) outline.root_reader = outline.readers[root - 1];
    return outline;
}

Asset Decoder::decode() {
    asset_.warnings = container_.warnings;
    read_table();
    try {
        asset_.root = read_object_as("root");
        while (asset_.shared.size() < shared_count_)
            asset_.shared.push_back(read_object_as("shared resource"));
        for (const auto& link : pending_links_) link(asset_.shared);
    } catch (Failure& failure) {
        if (has_assumed_a_layout_ && failure.error().code == ErrorCode::malformed)
            failure.error().message +=
                "; if this game's SkinnedModel types differ from those of Microsoft's sample, give a schema";
        throw;
    }
    if (in.remaining() > 0)
        warn(place(),
             fmt::format("{} bytes follow the last object; a schema may lack a member", in.remaining()));
    return std::move(asset_);
}

Object Decoder::read_object_as(std::string_view field) {
    const std::uint64_t start = in.offset();
    const std::uint32_t number = read_varint(field);
    if (number == 0) return {};
    if (number > readers_.size())
        malformed(at_byte(start), "{}: found reader {}, but there are {}", field, number, readers_.size());
    ListedReader& reader = readers_[number - 1];
    if (!reader.codec) reader.codec = &codec_of_reader(reader.name);
    return read_with(*reader.codec);
}

Object Decoder::read_with(const Codec& codec) {
    if (++depth_ > limits::object_depth)
        fail(ErrorCode::limit, place(), "objects lie more than {} deep", limits::object_depth);
    budget.spend(4, "objects, at 4 steps each");
    Object object = codec.read();
    --depth_;
    return object;
}

Object Decoder::read_bare(std::string_view type) {
    return read_with(codec_of(read_schema_type(type, known_of(options_.types))));
}

SharedLink Decoder::read_shared_link() {
    const Place start = place();
    const std::uint32_t number = read_varint("shared resource");
    if (number > shared_count_)
        malformed(start, "shared resource: found {}, but there are {}", number, shared_count_);
    return {static_cast<std::int32_t>(number) - 1};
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

void Decoder::warn(Place place, std::string message) {
    place.file = name_;
    asset_.warnings.push_back({std::move(place), std::move(message), Code::flawed_file});
}

void Decoder::require_version_5(std::string_view type) const {
    if (header().version < 5)
        fail(ErrorCode::unsupported, place(),
             "a {} of version {} is laid out otherwise than XNA 4's, and Urtext does not read it", type,
             header().version);
}

std::string clean_asset_name(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    return normal_name(path);
}

Result<Outline> outline_of(const Container& container, std::string_view name) {
    return guarded(name, [&] { return Decoder(container, name, {}).outline(); });
}

Result<Asset> parse_asset(const Container& container, std::string_view name, const AssetOptions& options) {
    return guarded(name, [&] { return Decoder(container, name, options).decode(); });
}

}  // namespace urtext::xna
