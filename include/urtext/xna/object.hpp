// What an XNB file holds is a tree of objects. A reader's name gives its object's C++ type:
//
//   Boolean, Char, String                bool, char32_t, std::string (UTF-8)
//   SByte to UInt64, Single, Double      std::int8_t to std::uint64_t, float, double; an enum is its integer
//   Vector2, Vector3, Matrix             Vec2, Vec3, Matrix
//   Vector4, Quaternion, Plane, BoundingSphere   Vec4
//   BoundingBox, Ray; BoundingFrustum    std::array<float, 6>; Matrix
//   Color; Point; Rectangle, Decimal     Rgba; std::array<std::int32_t, 2>; std::array<std::int32_t, 4>
//   Nullable                             The value, or null
//   Array, List                          std::vector<T> if T is one of the above but String; else ObjectList
//   An array of several dimensions       MultiArray
//   A tIDE map, a BmFont                 EmbeddedFile
//   Effect                               Effect or MonoGameEffect; EmbeddedFile if it is of another kind
//   Texture2D, Texture3D, TextureCube    Texture
//   The stock effects, EffectMaterial    Material
//   Reflective, or any in a schema       Structure
//   Others                               The type of that name
//
// Objects are constant and keep alive what they share with their file. Asking for another type gives null.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <vector>

#include "urtext/core/geometry.hpp"

namespace urtext::xna {

/// A constant value of any type, or null. Copies share it, and may be used on any thread.
class Object {
public:
    Object() = default;

    template <class T>
    explicit Object(std::shared_ptr<T> value) : value_(std::move(value)), type_(&typeid(T)) {}

    template <class T>
    static Object of(T value) {
        return Object(std::make_shared<const T>(std::move(value)));
    }

    bool is_null() const { return !value_; }

    /// Null if it is of another type.
    template <class T>
    const T* get() const& {
        return *type_ == typeid(T) ? static_cast<const T*>(value_.get()) : nullptr;
    }

    /// A temporary may be the only owner.
    template <class T>
    std::shared_ptr<const T> get() const&& {
        return share<T>();
    }

    template <class T>
    std::shared_ptr<const T> share() const {
        return get<T>() ? std::static_pointer_cast<const T>(value_) : nullptr;
    }

private:
    std::shared_ptr<const void> value_;
    const std::type_info* type_ = &typeid(void);
};

/// Row by row, for row vectors: the translation is in elements 12 to 14.
using Matrix = std::array<float, 16>;
constexpr Matrix identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

using ObjectList = std::vector<Object>;

struct Dictionary {
    std::vector<std::pair<Object, Object>> entries;  ///< In the order of the file.

    /// The value under a key that is this string, or null.
    Object find(std::string_view key) const;
};

struct MultiArray {
    std::vector<std::int32_t> lengths;
    Object elements = {};  ///< As of an Array. The first index runs fastest.
};

/// In ticks of 100 ns.
struct TimeSpan {
    std::int64_t ticks = 0;
};

struct DateTime {
    /// The top two bits say whether it is UTC or local, and the rest are ticks since the year 1.
    std::uint64_t bits = 0;
};

struct Curve {
    struct Key {
        float position = 0;
        float value = 0;
        float tangent_in = 0;
        float tangent_out = 0;
        std::int32_t continuity = 0;
    };

    std::int32_t pre_loop = 0;
    std::int32_t post_loop = 0;
    std::vector<Key> keys;
};

/// Another asset.
struct ExternalReference {
    std::string name;    ///< From the content's root, with forward slashes and no extension.
    Object target = {};  ///< Its root object, if a ContentManager has found it.
};

/// Null if the file names none.
using Reference = std::shared_ptr<const ExternalReference>;

/// Links may form cycles, so they stay numbers.
struct SharedLink {
    std::int32_t index = -1;  ///< In Asset::shared, or -1 for none.
};

/// An object of a game's own type.
class Structure {
public:
    struct Layout;

    const std::string& type_name() const&;
    std::string type_name() const&& { return type_name(); }
    /// Those of its base class first.
    const std::vector<std::string>& members() const&;
    std::vector<std::string> members() const&& { return members(); }
    /// Null if there is no such member.
    Object at(std::size_t member) const;
    Object operator[](std::string_view member) const;

private:
    friend Layout;
    Structure(std::shared_ptr<const Layout> layout, ObjectList values, const std::uint8_t* packed)
        : layout_(std::move(layout)), values_(std::move(values)), packed_(packed) {}

    std::shared_ptr<const Layout> layout_;
    ObjectList values_;
    const std::uint8_t* packed_;
};

}  // namespace urtext::xna
