#pragma once

#include <map>
#include <set>

#include "core/array_builder.hpp"
#include "core/reader.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/asset.hpp"
#include "xna/content/schema.hpp"
#include "xna/content/structure_layout.hpp"

namespace urtext::xna {

/// Reads the objects of one payload. Faults are thrown as a Failure.
class Decoder final : public ContentReader {
public:
    Decoder(const Container& container, std::string_view name, const AssetOptions& options);

    Outline outline();
    Asset decode();

    const Header& header() const override { return container_.header; }
    Blob read_bytes(std::uint64_t count) override { return share(in.take(count, "value")); }
    std::string read_string() override;
    Object read_object() override { return read_object_as("object"); }
    Object read_bare(std::string_view type) override;
    SharedLink read_shared_link() override;
    Reference read_reference() override;
    [[noreturn]] void refuse(std::string_view reason) override { malformed(place(), "{}", reason); }

    // For the built-in readers.

    Place place() const { return at_byte(in.offset()); }
    const Blob& payload() const { return container_.payload; }
    Blob share(Bytes part) const { return payload().share(part); }
    bool is_for_xbox() const { return header().platform == 'x'; }
    void warn(Place place, std::string message);
    /// Fails unless the file is XNA 4's, for a type whose layout changed in that version.
    void require_version_5(std::string_view type) const;

    bool read_boolean() { return in.read<std::uint8_t>("Boolean") != 0; }
    /// A u32 that counts items of at least that size, which must fit in what is left.
    std::size_t read_count(std::size_t bytes_each, std::string_view field);
    /// A u32, then that many bytes.
    Reader read_block(std::string_view field) { return in.section(read_count(1, field), field); }
    Object read_object_as(std::string_view field);

    /// An object that must be of that type.
    template <class T>
    std::shared_ptr<const T> read_required(std::string_view field) {
        const Place start = place();
        auto value = read_object_as(field).share<T>();
        if (!value) malformed(start, "{}: found null or an object of another type", field);
        return value;
    }

    /// `link` is called once all shared resources have been read.
    void when_shared_are_read(std::function<void(const ObjectList&)> link) {
        pending_links_.push_back(std::move(link));
    }

    Reader in;
    WorkBudget budget;

private:
    /// How a type is read.
    struct Codec {
        bool is_value = false;
        std::function<Object()> read;
        /// For a value type whose lists are plain vectors.
        std::function<Object(std::size_t)> read_many = {};
        PlainValue plain = {};
        std::string name = {};
    };

    struct ListedReader {
        TypeName name;
        const Codec* codec = nullptr;  // Found when it is first used, since many never are.
    };

    std::uint32_t read_varint(std::string_view field);
    void read_table();
    Object read_with(const Codec& codec);
    Object read_member(const Codec& codec) {
        return codec.is_value ? read_with(codec) : read_object_as(codec.name);
    }

    // In codecs.cpp.
    const Codec& codec_of_reader(const TypeName& reader);
    const Codec& codec_of(const TypeName& type);
    Codec make_codec(const TypeName& type);
    Codec collection_codec(const TypeName& type);
    Codec structure_codec(const std::string& name, const GameType& type);
    bool is_listed_for(std::string_view reader, const TypeName& type) const;
    [[noreturn]] void refuse_unknown(std::string_view kind, const std::string& name) const;

    const Container& container_;
    std::string_view name_;
    const AssetOptions& options_;
    Asset asset_;
    std::vector<ListedReader> readers_;
    std::set<std::string, std::less<>> listed_names_;
    std::size_t shared_count_ = 0;
    std::map<std::string, Codec, std::less<>> codecs_;
    TextMap<Reference> references_;
    std::vector<std::function<void(const ObjectList&)>> pending_links_;
    std::size_t depth_ = 0;
    bool has_assumed_a_layout_ = false;
};

/// With forward slashes, and without "." or any ".." that can be taken out.
std::string clean_asset_name(std::string_view name);

}  // namespace urtext::xna
