// The structures that the server shares with a module. They lie in the module's memory, where it may change
// them at any time, so they are read when they are needed and never trusted.
#pragma once

#include "quake3/calls/arguments.hpp"

namespace urtext::quake3 {

constexpr std::int32_t most_entities = 1024;
constexpr std::int32_t world_entity = 1022;
constexpr std::int32_t no_entity = 1023;

/// A field of type T at an offset in a shared structure.
template <class T>
struct Member {
    std::size_t offset;
};

class SharedStruct {
public:
    explicit SharedStruct(std::uint8_t* start) : start_(start) {}

    template <class T>
    T operator[](Member<T> member) const {
        return load_unaligned<T>(start_ + member.offset);
    }

    template <class T>
    void set(Member<T> member, const std::type_identity_t<T>& value) const {
        store_unaligned(start_ + member.offset, value);
    }

    Bytes first(std::size_t count) const { return {start_, count}; }

private:
    std::uint8_t* start_;
};

namespace entity {
constexpr std::size_t state_size = 208;
constexpr std::size_t shared_size = 516;
constexpr Member<std::int32_t> number{0};
constexpr Member<std::int32_t> model_index{160};
constexpr Member<std::int32_t> solid{176};
constexpr Member<std::int32_t> linked{416};
constexpr Member<std::uint32_t> link_count{420};
constexpr Member<std::int32_t> server_flags{424};
constexpr Member<std::int32_t> single_client{428};
constexpr Member<std::int32_t> is_brush_model{432};
constexpr Member<Bounds> box{436};
constexpr Member<std::int32_t> contents{460};
constexpr Member<Bounds> absolute_box{464};
constexpr Member<Vec3> origin{488};
constexpr Member<Vec3> angles{500};
constexpr Member<std::int32_t> owner{512};
constexpr std::int32_t no_client_flag = 0x1;
constexpr std::int32_t client_mask_flag = 0x2;
constexpr std::int32_t bot_flag = 0x8;
constexpr std::int32_t broadcast_flag = 0x20;
constexpr std::int32_t portal_flag = 0x40;
constexpr std::int32_t single_client_flag = 0x100;
constexpr std::int32_t capsule_flag = 0x400;
constexpr std::int32_t not_single_client_flag = 0x800;
}  // namespace entity

namespace player {
constexpr std::size_t state_size = 468;
constexpr Member<Vec3> origin{20};
constexpr Member<Vec3> velocity{32};
constexpr Member<std::int32_t> score{248};
constexpr Member<std::int32_t> ping{452};
}  // namespace player

/// An array whose items start with a shared structure.
class SharedArray {
public:
    SharedArray() = default;

    SharedArray(std::span<std::uint8_t> memory, std::int32_t stride, std::size_t item_size, std::int32_t most)
        : start_(memory.data()), stride_(stride) {
        if (stride <= 0) fail(ErrorCode::fault, {}, "an array's items have a size of {}", stride);
        if (memory.size() >= item_size)
            reach_ = static_cast<std::int32_t>(
                std::min<std::size_t>(most, (memory.size() - item_size) / stride + 1));
    }

    bool has(std::int32_t index) const { return index >= 0 && index < reach_; }

    SharedStruct operator[](std::int32_t index) const {
        if (!has(index))
            fail(ErrorCode::fault, {}, "entity or client {} lies outside what LocateGameData has given",
                 index);
        return SharedStruct(start_ + std::ptrdiff_t{index} * stride_);
    }

private:
    std::uint8_t* start_ = nullptr;
    std::int32_t stride_ = 0;
    std::int32_t reach_ = 0;
};

struct GameData {
    SharedArray entities;
    SharedArray players;
    std::int32_t entity_count = 0;
};

}  // namespace urtext::quake3
