#pragma once

#include <deque>
#include <unordered_set>
#include <utility>

#include "idtech4/level/images.hpp"
#include "idtech4/level/stand_ins.hpp"
#include "urtext/idtech4/level.hpp"
#include "urtext/idtech4/map.hpp"

namespace urtext::idtech4 {

/// Follows names through the declarations to files, and meets each name once. It opens no file itself:
/// whoever loads a model tells it the materials. For one thread at a time.
class NeedFinder {
public:
    NeedFinder(Declarations declarations, DialectRules rules, level::LoadSettings settings)
        : declarations_(std::move(declarations)),
          rules_(rules),
          settings_(std::move(settings)),
          stand_ins_(declarations_.files(), declarations_.dialect()) {}

    /// A model that the level's world supplies, and that is therefore no file.
    void add_inline_model(std::string_view name) { is_new("declared model", name); }
    void add_materials(const Names& materials, const std::string& needed_by);
    void add_images(const Names& images, const std::string& needed_by);
    void add_entities(const Map& map, std::string_view filter);

    /// Adds every guide file of Quake 4's, since declarations are known only after expansion.
    void add_guides(const std::string& needed_by);

    /// For a level's own file that the game lacks: the engine's binary copy, which is not read.
    std::optional<FoundFile> unread_stand_in(NeedKind kind, std::string_view name);

    /// Notes that the dependencies of `file` are not known.
    void leave_unfollowed(const FoundFile& file) { unfollowed_.insert(file.name); }
    bool is_followed(const Need& need) const;

    /// What has been found since the last call.
    std::vector<Need> take_needs();
    ImageUses take_image_uses() { return std::exchange(image_uses_, {}); }
    Warnings take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Request {
        DeclarationType type;
        std::string name;
        std::string needed_by;
    };

    bool is_new(std::string_view kind, std::string_view name);
    void add_keys(const Keys& keys, const std::string& needed_by);
    void add_key(std::string_view key, const std::string& value, const std::string& needed_by);
    void request(DeclarationType type, std::string_view name, const std::string& needed_by);
    void follow(const Request& wanted);
    void follow_material(const std::string& name, const std::string& needed_by);
    void follow_model(const std::string& name, const std::string& needed_by);
    void follow_keywords(const Declaration& declaration, const std::string& needed_by);
    void add_program_file(const std::string& program, const std::string& needed_by);
    void add_model_file(const std::string& name, const std::string& needed_by);
    void add_collision_file(const std::string& model, const std::string& needed_by);
    /// `program` is the text of the image program that reads it, if one does.
    void add_image(const ImageUse& use, const std::string& needed_by, std::string_view program = {});
    void add_sound_file(std::string_view name, const std::string& needed_by, bool is_lead_in = false);
    std::optional<FoundFile> first_found(NeedKind kind, const std::vector<std::string>& spellings) const;
    /// The first of `spellings` that exists supplies it; with none given, the name itself.
    void add_file(NeedKind kind, std::string_view name, const std::string& needed_by,
                  std::vector<std::string> spellings = {});

    Declarations declarations_;
    DialectRules rules_;
    level::LoadSettings settings_;
    StandIns stand_ins_;
    ImageUses image_uses_;
    std::deque<Request> pending_;
    std::unordered_set<std::string> seen_;
    std::unordered_set<std::string> unfollowed_;
    std::vector<Need> needs_;
    Warnings warnings_;
};

}  // namespace urtext::idtech4
