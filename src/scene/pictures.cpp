#include "scene/pictures.hpp"

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/unless_broken.hpp"
#include "image/pixel_work.hpp"
#include "image/premultiplied.hpp"
#include "scene/building.hpp"

namespace urtext::scene {

Treatment Treatment::for_blending(BlendFactor source, BlendFactor destination) {
    using enum BlendFactor;
    if (destination == one && source != destination_color)
        return {Mixing::added, {1, 1, 1}, source == source_alpha};
    if (source == zero && destination == one_minus_source_color)
        return {.mixing = Mixing::multiplied, .inverts = true};
    if (source == destination_color && destination == source_color) return {Mixing::multiplied, {2, 2, 2}};
    return {source == destination_color || source == zero ? Mixing::multiplied : Mixing::normal};
}

Image Treatment::applied_to(const Image& image) const {
    if (*this == Treatment()) return image;
    if (flips_green)
        return with_each_pixel(image, [](const Rgba& texel) {
            return Rgba{texel[0], static_cast<std::uint8_t>(255 - texel[1]), texel[2], 255};
        });
    return with_each_pixel(image, [&](const Rgba& texel) {
        const Color own = Color::of(texel);
        const Color color = (own * Color{{gain[0], gain[1], gain[2]}} * (weighs_by_alpha ? own[3] : 1))
                                .with_alpha(own[3])
                                .clamped();
        return with_alpha_for(mixing, inverts ? Color::all(1) - color : color).texel();
    });
}

Image pixels_of(const Picture& picture) {
    return picture.image.pixels.empty() ? unwrap(decode_jpeg(picture.jpeg.bytes(), picture.name))
                                        : picture.image;
}

std::int32_t ImageTable::add(const std::string& file, const Texture& texture, const Treatment& treatment,
                             std::string_view search_name) {
    const auto [entry, is_new] = added_.try_emplace({file, treatment}, none);
    if (!is_new) return entry->second;
    const Result<Image> image = first_level_of(texture);
    if (!image) {
        scene_.warnings.push_back(
            {Place{file}, as_warning(image.error()).message, Code::unsupported_file, file});
        return none;
    }
    if (exceeds_8_bits(texture.format))
        scene_.warnings.push_back(
            {Place{file},
             fmt::format("glTF takes its {} texels only in 8 bits; export the texture itself to keep them",
                         name_of(texture.format)),
             Code::approximated, file});
    budget_.spend(treatment == Treatment() ? 0 : image->pixels.size(), "pixels of tinted or blended images");
    Picture picture{file, treatment.applied_to(*image)};
    if (treatment == Treatment() && (ends_without_case(file, ".jpg") || ends_without_case(file, ".jpeg")))
        picture.jpeg = unless_broken(files_.read(search_name.empty() ? file : search_name)).value_or(Blob());
    picture.is_premultiplied = is_premultiplied(texture, picture.image.pixels);
    return entry->second = append(scene_.pictures, std::move(picture));
}

}  // namespace urtext::scene
