#include "urtext/quake3/collision.hpp"

int main() {
    return urtext::quake3::CollisionMap::load({}, "empty.bsp") ? 1 : 0;
}
