#include "core/failure.hpp"
#include "draw/gl/textures.hpp"

namespace urtext::draw {

Result<RenderTarget> RenderTarget::create(const Context& /*context*/, std::int32_t width, std::int32_t height,
                                          TexelFormat format) {
    return guarded({}, [&] {
        GLint longest = 0;
        glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &longest);
        if (width < 1 || height < 1 || width > longest || height > longest)
            fail(ErrorCode::invalid_argument, {}, "an image of {} by {}: expected sides from 1 to {}", width,
                 height, longest);
        const NativeFormat* const native = native_format(format);
        if (format != TexelFormat::color && (native == nullptr || native->type == GL_BYTE))
            fail(ErrorCode::invalid_argument, {}, "{} is no format to draw to", name_of(format));

        auto parts = std::make_shared<Parts>(Parts{width, height, format});
        glBindTexture(GL_TEXTURE_2D, parts->color);
        glTexImage2D(GL_TEXTURE_2D, 0, native ? static_cast<GLint>(native->internal) : GL_RGBA8, width,
                     height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        if (native) fill_missing_channels(GL_TEXTURE_2D, native->channels);
        glBindRenderbuffer(GL_RENDERBUFFER, parts->depth);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, width, height);
        glBindFramebuffer(GL_FRAMEBUFFER, parts->framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, parts->color, 0);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, parts->depth);
        // Every driver must draw to these formats. Mesa reports no error where it lacks the memory for one.
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            check_gl("an image to draw to");
            throw std::bad_alloc();
        }
        const RenderTarget target(std::move(parts));
        target.clear({});
        check_gl("an image to draw to");
        return target;
    });
}

std::int32_t RenderTarget::width() const {
    return parts_->width;
}

std::int32_t RenderTarget::height() const {
    return parts_->height;
}

void bind_target(const RenderTarget& target) {
    glBindFramebuffer(GL_FRAMEBUFFER, parts_of(target).framebuffer);
    glViewport(0, 0, target.width(), target.height());
    glDisable(GL_DITHER);
}

void RenderTarget::clear(Rgba color) const {
    bind_target(*this);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(UINT32_MAX);
    const auto part = [&](std::size_t channel) { return static_cast<float>(color[channel]) / 255; };
    glClearColor(part(0), part(1), part(2), part(3));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

Image RenderTarget::read() const {
    bind_target(*this);
    std::vector<Rgba> pixels(std::size_t{1} * width() * height());
    glReadPixels(0, 0, width(), height(), GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    if (glGetError() == GL_OUT_OF_MEMORY) throw std::bad_alloc();
    return {width(), height(), std::move(pixels)};
}

void RenderTarget::show(std::int32_t window_width, std::int32_t window_height) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, parts_->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width(), height(), 0, window_height, window_width, 0, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

}  // namespace urtext::draw
