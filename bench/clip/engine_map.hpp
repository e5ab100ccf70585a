// A parsed map as dhewm3 1.5.2 holds one on 64-bit Linux. The engine exports no parser, and the benchmark
// leaves parsing out of its times. Only what building reads is filled in, and the engine neither changes nor
// frees any of it.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "clip/protocol.hpp"

namespace urtext::bench {

class EngineMap {
public:
    EngineMap(const std::vector<std::string>& names, const std::vector<PeerPrimitive>& primitives,
              const std::vector<PeerSide>& sides, const std::vector<Point>& points) {
        for (const PeerSide& side : sides)
            side_list_.push_back(&sides_.emplace_back(Side{text_of(names[side.material]), side.plane}));
        for (const Point& point : points) vertices_.push_back({point});
        primitive_list_.reserve(primitives.size());
        std::size_t next_side = 0;
        std::size_t next_point = 0;
        for (const PeerPrimitive& given : primitives) {
            if (given.entity_name >= 0) start_entity(names[given.entity_name]);
            ++entities_.back().primitives.size;
            ++entities_.back().primitives.count;
            if (given.width == 0) {
                primitive_list_.push_back(&brushes_.emplace_back(Brush{
                    .side_count = given.side_count,
                    .sides =
                        list_of(static_cast<const void*>(side_list_.data() + next_side), given.side_count)}));
                next_side += given.side_count;
                continue;
            }
            primitive_list_.push_back(&patches_.emplace_back(
                Patch{.vertices = list_of(vertices_.data() + next_point, given.width * given.height),
                      .sizes = {given.width, given.height, given.width, given.height},
                      .material = text_of(names[given.material]),
                      .subdivisions = given.subdivisions,
                      .has_subdivisions = given.has_subdivisions != 0}));
            next_point += static_cast<std::size_t>(given.width) * given.height;
        }
        if (entities_.empty()) start_entity(empty_);
    }

    EngineMap(const EngineMap&) = delete;
    EngineMap& operator=(const EngineMap&) = delete;

    /// It points into `name`.
    const void* named(const std::string& name, std::uint32_t crc) {
        file_ = {.crc = crc,
                 .entities = list_of(static_cast<const void*>(entity_list_.data()), entity_list_.size()),
                 .name = text_of(name)};
        return &file_;
    }

private:
    struct List {
        std::int32_t count = 0, size = 0, growth = 16;
        const void* items = nullptr;
    };

    struct Text {
        std::int32_t length = 0;
        const char* characters = nullptr;
        std::array<char, 24> unused{};
    };

    /// Every key is looked for at entry 0, which ends its chain.
    struct Keys {
        List pairs;
        std::int32_t bucket_count = 1;
        const std::int32_t* buckets = first_entry.data();
        std::int32_t link_count = 1;
        const std::int32_t* links = &first_entry[1];
        std::int32_t growth = 16, bucket_mask = 0, lookup_mask = -1;
    };

    struct Side {
        Text material;
        std::array<float, 4> plane;
    };

    struct Brush {
        std::array<std::uint64_t, 10> unused{};
        std::int32_t kind = 0, side_count = 0;
        List sides;
    };

    struct Vertex {
        Point position;
        std::array<float, 12> unused{};
    };

    struct Patch {
        std::array<std::uint64_t, 10> unused{};
        std::int32_t kind = 1;
        List vertices;
        std::array<List, 3> empty_lists{};
        std::array<std::int32_t, 4> sizes{};
        bool is_expanded = false;
        Text material;
        std::array<std::int32_t, 2> subdivisions{};
        bool has_subdivisions = false;
    };

    struct Entity {
        Keys keys;
        List primitives;
        Text key, value;
        std::array<const Text*, 2> pair{};
    };

    struct File {
        float version = 2;
        std::int64_t time = 0;
        std::uint32_t crc = 0;
        List entities;
        Text name;
        bool has_primitives = true;
    };

    static constexpr std::array<std::int32_t, 2> first_entry{0, -1};

    static Text text_of(const std::string& text) {
        return {static_cast<std::int32_t>(text.size()), text.c_str()};
    }

    static List list_of(const void* items, std::size_t count) {
        return {static_cast<std::int32_t>(count), static_cast<std::int32_t>(count), 16, items};
    }

    void start_entity(const std::string& name) {
        Entity& entity = entities_.emplace_back(
            Entity{.primitives =
                       list_of(static_cast<const void*>(primitive_list_.data() + primitive_list_.size()), 0),
                   .key = text_of(model_key_),
                   .value = text_of(name)});
        entity.pair = {&entity.key, &entity.value};
        entity.keys.pairs = list_of(&entity.pair, 1);
        entity_list_.push_back(&entity);
    }

    const std::string model_key_ = "model", empty_;
    std::deque<Side> sides_;
    std::deque<Brush> brushes_;
    std::deque<Patch> patches_;
    std::deque<Entity> entities_;
    std::vector<Vertex> vertices_;
    std::vector<const void*> side_list_, primitive_list_, entity_list_;
    File file_;
};

}  // namespace urtext::bench
