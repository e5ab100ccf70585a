#include "idtech4/level/images.hpp"

#include "core/c_numbers.hpp"
#include "files/names.hpp"
#include "idtech4/names.hpp"
#include "image/resample.hpp"
#include "level/media.hpp"
#include "level/waiting.hpp"

namespace urtext::idtech4 {
namespace {

using level::Precompressed;

/// How far an image shrinks. The default leaves it as it is.
struct Reduction {
    Sides applied_to(Sides sides) const {
        while (limit > 0 && std::ranges::max(sides) > limit) sides = halved(sides);
        for (std::int32_t i = 0; i < halvings && std::ranges::max(halved(sides)) >= least_side; ++i)
            sides = halved(sides);
        return sides;
    }

    friend auto operator<=>(const Reduction&, const Reduction&) = default;

    std::int32_t limit = 0;  ///< Of its longer side, or 0.
    std::int32_t halvings = 0, least_side = 1;
};

std::int32_t limit_for(const ImageUse& use, const level::LoadSettings& settings, const DialectRules& rules) {
    const auto limit = [&](std::optional<std::int32_t> given, std::int32_t usual, std::int32_t for_zero) {
        return given == 0 && !rules.shrinks_any_size ? for_zero : given.value_or(usual);
    };
    if (use.usage == ImageUsage::specular && settings.down_size_specular.value_or(0) != 0)
        return limit(settings.down_size_specular_limit, 64, 64);
    if (use.usage == ImageUsage::bump && settings.down_size_bump.value_or(0) != 0)
        return limit(settings.down_size_bump_limit, rules.bump_limit, 64);
    const bool shrinks = use.may_shrink && settings.down_size.value_or(0) != 0;
    return shrinks ? limit(settings.down_size_limit, rules.image_limit, 256) : 0;
}

Reduction reduction_for(const ImageUse& use, const level::LoadSettings& settings, const DialectRules& rules) {
    const std::string name = fold_name(use.name);
    const bool is_exempt = rules.shrinks_any_size
                               ? !use.may_shrink || name.starts_with("gfx/guis/") ||
                                     name.starts_with("fonts") || name.starts_with("newfonts")
                               : use.form == ImageUse::Form::cube_face;
    // The engine shrinks a program's result, and not what that is made from.
    if (is_exempt || use.form == ImageUse::Form::operand) return {};
    Reduction reduction{std::max(limit_for(use, settings, rules), 0)};

    std::int32_t folder = 4;
    if (name.starts_with("textures/")) folder = 1;
    if (name.starts_with("models/")) folder = 2;
    const std::int32_t filter = std::clamp(settings.picmip_filter.value_or(1), 0, 7);
    if (settings.picmip > 0 && use.usage == ImageUsage::diffuse && use.may_shrink &&
        (filter == 0 || (filter & folder) != 0)) {
        reduction.halvings = std::min(*settings.picmip, 16);
        reduction.least_side = std::clamp(settings.picmip_least_size.value_or(32), 1, 4096);
    }
    return reduction;
}

std::string size_text(const Sides& sides) {
    return fmt::format("{}x{}", sides[0], sides[1]);
}

Sides sides_in(std::string_view text) {
    return {std::max(leading_integer(text), 1),
            std::max(leading_integer(text.substr(text.find('x') + 1)), 1)};
}

bool halves_evenly(Sides from, const Sides& to) {
    for (; from != to; from = halved(from)) {
        if (std::ranges::any_of(from, [](std::int32_t side) { return side > 1 && side % 2 != 0; }))
            return false;
    }
    return true;
}

Texture shrunk(Texture image, const Sides& to, const DialectRules& rules) {
    Sides sides{image.width, image.height};
    const auto step_to = [&](const Sides& next) {
        if (next != sides)
            image.levels[0] = resampled(image.levels[0].bytes(), std::exchange(sides, next), next);
    };
    if (sides == to) return image;
    if (!rules.shrinks_any_size) step_to(rounded_down(sides));
    if (!halves_evenly(sides, to)) step_to(to);
    while (sides != to) step_to(halved(sides));
    std::tie(image.width, image.height) = std::tuple(to[0], to[1]);
    return image;
}

Texture without_large_levels(Texture image, const Reduction& reduction) {
    const Sides to = reduction.applied_to({image.width, image.height});
    for (; image.kind == TextureKind::flat && image.level_count > 1 && Sides{image.width, image.height} != to;
         --image.level_count) {
        const Sides next = halved({image.width, image.height});
        std::tie(image.width, image.height) = std::tuple(next[0], next[1]);
        image.levels.erase(image.levels.begin());
    }
    return image;
}

// A record asks what becomes of its size, so a setting that leaves it alone is no part of its key.
level::Owner<Texture> reduced_image_owner(const Reduction& reduction, const DialectRules& rules) {
    level::Owner<Texture> owner = level::image_owner();
    owner.kind.settings = rules.name;
    owner.kind.asks_about = "settings";
    owner.answer = [reduction, &rules](std::string_view size) {
        const bool rounds = reduction != Reduction() && !rules.shrinks_any_size;
        return size_text(reduction.applied_to(rounds ? rounded_down(sides_in(size)) : sides_in(size)));
    };
    owner.parse = [reduction, &rules, decode = owner.parse](level::Job& job) {
        return guarded({}, [&] {
            const std::string& name = job.file().name;
            if (ends_without_case(name, ".dds"))
                return without_large_levels(precompressed_image(unwrap(job.read()), name), reduction);
            Texture image = unwrap(decode(job));
            const Sides to = sides_in(job.ask(size_text({image.width, image.height})));
            return shrunk(std::move(image), to, rules);
        });
    };
    return owner;
}

class ImageLoader {
public:
    ImageLoader(level::Generation& generation, const level::LoadSettings& settings, Level& level)
        : generation_(generation),
          settings_(settings),
          level_(level),
          rules_(rules_of(level.declarations.dialect())) {}

    level::Pending<Texture> request(const FoundFile& file, const ImageUse& use) {
        const Reduction reduction = reduction_for(use, settings_, rules_);
        if (!owners_.contains(reduction))
            owners_.emplace(reduction, generation_.enlist(reduced_image_owner(reduction, rules_)));
        return generation_.request(owners_.at(reduction), file.name);
    }

    void finish(Need& need, const ImageUse& use, level::Pending<Texture> pending) {
        std::shared_ptr<const Texture> image = level::get_or_warn(generation_, pending, level_.warnings);
        const bool is_dxt = image && image->format >= TexelFormat::dxt1 && image->format <= TexelFormat::dxt5;
        const bool is_refused = is_dxt && settings_.precompressed == Precompressed::unless_dxt;
        if ((is_refused || !image) && ends_without_case(need.file->name, ".dds")) {
            const std::optional<FoundFile> source = source_of(use);
            if (source || is_refused) need.file = source;
            if (source) image = level::get_or_warn(generation_, request(*source, use), level_.warnings);
        }
        if (image && need.file) level_.images.emplace(fold_name(need.file->name), std::move(image));
    }

private:
    std::optional<FoundFile> source_of(const ImageUse& use) const {
        for (const std::string& spelling : image_spellings(use, Precompressed::never, rules_.dialect)) {
            if (std::optional<FoundFile> file = generation_.files().find_if_any(spelling)) return file;
        }
        return std::nullopt;
    }

    level::Generation& generation_;
    const level::LoadSettings& settings_;
    Level& level_;
    const DialectRules& rules_;
    std::map<Reduction, level::Enlisted<Texture>> owners_;
};

}  // namespace

Texture precompressed_image(const Blob& content, std::string_view name) {
    return unwrap(parse_dds(content, {}, {starts_without_case(name, "dds/")}));
}

ImageUse ImageUse::in(const ImageProgram& program, std::string_view source) {
    Form form = program.sources.size() == 1 ? Form::flat : Form::cube_face;
    if (program.text.ends_with(')')) form = Form::operand;
    return {std::string(source), form, program.usage, program.may_shrink};
}

void ImageUse::add(const ImageUse& other) {
    form = std::max(form, other.form);
    usage = std::max(usage, other.usage);
    may_shrink = may_shrink && other.may_shrink;
}

std::vector<std::string> image_spellings(const ImageUse& use, Precompressed precompressed, Dialect dialect) {
    const DialectRules& rules = rules_of(dialect);
    std::vector<std::string> sources = source_spellings(use.name, dialect);
    if (const std::string_view stem = without_extension(use.name);
        rules.pbr_twins && use.usage == ImageUsage::specular && ends_without_case(stem, "_s"))
        sources = followed_by(
            source_spellings(std::string(stem.substr(0, stem.size() - 1)) + "rmao.png", dialect), sources);
    const std::vector<std::string> copies = precompressed_spellings(use.name, dialect);
    if (precompressed == Precompressed::never)
        return rules.dds_beside ? followed_by(sources, {copies.back()}) : sources;
    const bool prefers_copy =
        precompressed != Precompressed::fallback && use.form == ImageUse::Form::flat &&
        (rules.never_precompressed.empty() || !fold_name(use.name).starts_with(rules.never_precompressed));
    return prefers_copy ? followed_by(copies, sources) : followed_by(sources, copies);
}

void load_images(level::Generation& generation, const ImageUses& uses, const level::LoadSettings& settings,
                 Level& level) {
    ImageLoader loader(generation, settings, level);
    std::vector<std::tuple<Need*, const ImageUse*, level::Pending<Texture>>> requests;
    for (Need& need : level.needs) {
        if (need.kind != NeedKind::image || !need.file) continue;
        const ImageUse& use = uses.at(fold_name(need.file->name));
        requests.emplace_back(&need, &use, loader.request(*need.file, use));
    }
    for (const auto& [need, use, pending] : requests) loader.finish(*need, *use, pending);
}

}  // namespace urtext::idtech4
