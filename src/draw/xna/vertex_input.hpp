#pragma once

#include <map>

#include "draw/gl/objects.hpp"
#include "urtext/draw/xna_device.hpp"

namespace urtext::draw {

/// XNA's vertex and index buffers on the graphics card.
class VertexInput {
public:
    /// `inputs` are the vertex shader's. Throws a Failure if the call reaches outside its buffers.
    void draw(const DrawCall& call, const std::vector<std::string>& inputs);

private:
    void bind(GLenum slot, std::shared_ptr<const void> owner, const Blob& data);

    GlObject layout_{GlKind::vertex_array};
    std::map<std::shared_ptr<const void>, GlObject> buffers_;
};

}  // namespace urtext::draw
