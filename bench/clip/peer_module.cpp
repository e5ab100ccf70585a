// A game library for dhewm3 that, as soon as it is loaded, times the engine's collision and its loaders on
// request, and then exits.
#include <cstdlib>
#include <optional>
#include <span>

#include "clip/engine_map.hpp"

namespace {

using namespace urtext::bench;

/// Calls one of the engine's virtual functions by its number.
template <class Result, class... Arguments>
Result call_on(void* object, int function, Arguments... arguments) {
    return reinterpret_cast<Result (*)(void*, Arguments...)>((*static_cast<void***>(object))[function])(
        object, arguments...);
}

/// The engine's renderer, which loads a world even without OpenGL.
class Renderer {
public:
    Renderer(void* system, void* models) : system_(system), models_(models) {}

    void time_load(const std::string& name, const std::vector<std::string>& counted_models) const {
        void* const world = call_on<void*>(system_, 10);
        double seconds = time_of([&] {
            if (!call_on<bool>(world, 2, name.c_str())) std::_Exit(1);
        });
        WorldCounts counts;
        for (const std::string& model : counted_models)
            add(call_on<void*>(models_, 9, model.c_str()), counts);
        call_on<void>(system_, 11, world);
        transfer_all(write, reply_descriptor, &seconds);
        transfer_all(write, reply_descriptor, &counts);
    }

private:
    struct Triangles {
        std::array<char, 36> before;
        std::int32_t vertex_count;
        const void* vertices;
        std::int32_t index_count;
    };

    struct Surface {
        std::int32_t id;
        const void* material;
        const Triangles* triangles;
    };

    static void add(void* model, WorldCounts& counts) {
        for (int i = 0; i < call_on<int>(model, 20); ++i) {
            const Triangles& triangles = *call_on<const Surface*>(model, 22, i)->triangles;
            counts.vertices += triangles.vertex_count;
            counts.indices += triangles.index_count;
        }
    }

    void* system_;
    void* models_;
};

/// The engine's collision manager.
class Manager {
public:
    explicit Manager(void* object) : object_(object) {}

    void load_map(const void* map) const { call<void>(2, map); }
    void free_map() const { call<void>(3); }
    std::int32_t model_of(const EngineShape& shape) const { return call<std::int32_t>(5, &shape, nullptr); }

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it misses the generic lambda's call.
    void answer(const PeerQuery& q, const EngineShape* shape, std::int32_t model, PeerAnswer& answer) const {
        const auto ask = [&]<class Result>(Result /*kind*/, int function, auto... first) {
            return call<Result>(function, first..., shape, &q.axis, q.mask, model, &q.origin, &q.model_axis);
        };
        if (q.kind == QueryKind::trace) {
            ask(0, 13, &answer.trace, &q.start, &q.target);
        } else if (q.kind == QueryKind::rotation) {
            Rotation rotation{q.target, q.direction, q.amount};
            ask(0, 14, &answer.trace, &q.start, &rotation);
        } else if (q.kind == QueryKind::contents) {
            answer.number = ask(0, 15, &q.start);
        } else {
            const std::array<Point, 2> direction{q.direction};
            answer.number = ask(0, 16, answer.contacts.data(), q.room, &q.start, &direction, q.amount);
        }
    }

private:
    struct Rotation {
        Point origin, direction;
        float degrees;
        Matrix axis{};
        bool has_axis = false;
    };

    template <class Result, class... Arguments>
    Result call(int function, Arguments... arguments) const {
        return call_on<Result>(object_, function, arguments...);
    }

    void* object_;
};

template <class T>
std::vector<T> received(const Request& request) {
    std::vector<T> items(request.count);
    if (!transfer_all(read, request_descriptor, items.data(), items.size())) std::_Exit(1);
    return items;
}

class Server {
public:
    Server(Manager manager, Renderer renderer) : manager_(manager), renderer_(renderer) {}

    void serve(const Request& request) {
        switch (request.job) {
            case Job::shapes: shapes_ = received<EngineShape>(request); break;
            case Job::materials: split_names(received<char>(request)); break;
            case Job::sides: sides_ = received<PeerSide>(request); break;
            case Job::points: points_ = received<Point>(request); break;
            case Job::primitives:
                map_.emplace(names_, received<PeerPrimitive>(request), sides_, points_);
                break;
            case Job::load_map: return load_map(received<char>(request), request.map_crc);
            case Job::load_world: {
                const std::vector<char> name = received<char>(request);
                return renderer_.time_load({name.begin(), name.end()}, names_);
            }
            case Job::queries: return answer(received<PeerQuery>(request));
        }
    }

private:
    void split_names(const std::vector<char>& bytes) {
        names_.clear();
        for (std::size_t at = 0; at < bytes.size(); at += names_.back().size() + 1)
            names_.emplace_back(&bytes[at]);
    }

    void load_map(const std::vector<char>& bytes, std::uint32_t crc) {
        const std::string name(bytes.begin(), bytes.end());
        const void* const map = map_->named(name, crc);
        manager_.free_map();
        double seconds = time_of([&] { manager_.load_map(map); });
        transfer_all(write, reply_descriptor, &seconds);
    }

    void answer(const std::vector<PeerQuery>& queries) {
        std::vector<PeerAnswer> answers(queries.size());
        const auto pass = [&](const auto& place_of) {
            std::int32_t last = 0;
            std::int32_t model = 0;
            for (std::size_t i = 0; i < queries.size(); ++i) {
                const PeerQuery& query = queries[i];
                if (query.model != last)
                    model = query.model < 0 ? manager_.model_of(shapes_[~query.model]) : query.model;
                last = query.model;
                manager_.answer(query, query.shape < 0 ? nullptr : &shapes_[query.shape], model, place_of(i));
            }
        };
        pass([&](std::size_t i) -> PeerAnswer& { return answers[i]; });
        PeerAnswer scratch{};
        double seconds =
            best_of_turn([&] { pass([&](std::size_t /*i*/) -> PeerAnswer& { return scratch; }); });
        transfer_all(write, reply_descriptor, &seconds);
        transfer_all(write, reply_descriptor, answers.data(), answers.size());
    }

    Manager manager_;
    Renderer renderer_;
    std::vector<EngineShape> shapes_;
    std::vector<std::string> names_;
    std::vector<PeerSide> sides_;
    std::vector<Point> points_;
    std::optional<EngineMap> map_;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the engine looks for this name.
extern "C" void* GetGameAPI(void** engine) {
    constexpr std::size_t render_system = 7;
    constexpr std::size_t model_manager = 9;
    constexpr std::size_t collision_manager = 13;
    Server server{Manager(engine[collision_manager]), Renderer(engine[render_system], engine[model_manager])};
    for (Request request{}; transfer_all(read, request_descriptor, &request);) server.serve(request);
    std::_Exit(0);
}
