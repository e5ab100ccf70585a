#pragma once

#include <map>

#include "core/array_builder.hpp"
#include "core/work_budget.hpp"
#include "urtext/xna/asset.hpp"
#include "xna/content/structure_layout.hpp"
#include "xna/content/type_table.hpp"

namespace urtext::xna {

/// The bytes of a root model's tag, where they are passed over.
struct UnreadTag {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// Reads the objects of one payload. Faults are thrown as a Failure.
class Decoder final : public ContentReader {
public:
    /// `start` is where the objects to be read begin.
    Decoder(const Container& container, std::string_view name, const AssetOptions& options, TypeTable& types,
            Reader start);

    Asset decode();
    /// Without a root, and without following links.
    Asset decode_shared();

    const Header& header() const override { return container_.header; }
    Blob read_bytes(std::uint64_t count) override { return share(in.take(count, "value")); }
    std::string read_string() override { return std::string(read_text(in)); }
    Object read_object() override { return read_object_as("object"); }
    Object read_bare(std::string_view type) override;
    SharedLink read_shared_link() override;
    Reference read_reference() override;
    [[noreturn]] void refuse(std::string_view reason) override { malformed(place(), "{}", reason); }

    // For the built-in readers.

    Place place() const { return at_byte(in.offset()); }
    const Container& container() const { return container_; }
    const Blob& payload() const { return container_.payload; }
    Blob share(Bytes part) const { return payload().share(part); }
    bool is_for_xbox() const { return header().platform == 'x'; }
    bool is_before_xna_4() const { return header().version < 5; }
    void warn(Place place, std::string message, Code code = Code::flawed_file);

    bool read_boolean() { return in.read<std::uint8_t>("Boolean") != 0; }
    Object read_object_as(std::string_view field);
    Object read_model_tag();

    /// An object that must be of that type.
    template <class T>
    std::shared_ptr<const T> read_required(std::string_view field) {
        const Place start = place();
        auto value = read_object_as(field).share<T>();
        if (!value) malformed(start, "{}: found null or an object of another type", field);
        return value;
    }

    /// Makes it a shared resource, after those that the file has.
    SharedLink add_shared(Object resource);
    /// `link` is called once all shared resources have been read.
    void when_shared_are_read(std::function<void(const ObjectList&)> link) {
        pending_links_.push_back(std::move(link));
    }

    Reader in;
    WorkBudget budget;
    /// Set it to pass over the tag.
    std::optional<UnreadTag> unread_tag;
    /// Where the root model's tag starts, once it has been reached.
    std::optional<Reader> tag_start;
    /// Whether a type has been read whose layout the user did not give.
    bool has_used_unproven_type() const { return unproven_ != nullptr; }

private:
    struct Shape {
        std::shared_ptr<const Structure::Layout> layout;
        std::optional<std::size_t> plain_size;
    };

    void read_shared();

    // In codecs.cpp.
    Object read_with(const TypeLayout& layout);
    Object read_unguarded(const TypeLayout& layout);
    Object read_member(const TypeLayout& layout) {
        return layout.is_value ? read_with(layout) : read_object_as(layout.name);
    }
    Object read_elements(const TypeLayout& element, std::size_t count);
    Object read_grid(const TypeLayout& layout);
    Object read_dictionary(const TypeLayout& layout);
    Object read_structure(const TypeLayout& layout);
    const Shape& shape_of(const TypeLayout& layout);

    const Container& container_;
    std::string_view name_;
    const AssetOptions& options_;
    TypeTable& types_;
    Asset asset_;
    std::map<const TypeLayout*, Shape> shapes_;
    TextMap<Reference> references_;
    ObjectList added_shared_;
    std::vector<std::function<void(const ObjectList&)>> pending_links_;
    std::size_t depth_ = 0;
    bool is_in_root_ = false;
    const TypeLayout* unproven_ = nullptr;
};

/// With forward slashes, and without "." or any ".." that can be taken out.
std::string clean_asset_name(std::string_view name);

}  // namespace urtext::xna
