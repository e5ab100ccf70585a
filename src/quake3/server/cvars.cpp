#include "quake3/server/cvars.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "core/c_numbers.hpp"
#include "core/failure.hpp"
#include "quake3/info_string.hpp"

namespace urtext::quake3 {
namespace {

constexpr std::size_t most_cvars = 2048;

void assign(Cvar& cvar, std::string_view text) {
    cvar.text = text;
    cvar.value = static_cast<float>(leading_double(cvar.text));
    cvar.integer = leading_integer(cvar.text);
}

void note_modified(Cvar& cvar) {
    cvar.modified = true;
    cvar.modification_count = cvar.modification_count % INT32_MAX + 1;
}

std::string_view accepted_name(std::string_view name) {
    return fits_info_string(name) ? name : "BADNAME";
}

}  // namespace

Cvar* Cvars::find(std::string_view name) const {
    const auto found = by_name_.find(lower_case(name));
    return found == by_name_.end() ? nullptr : found->second;
}

const Cvar* Cvars::find_handle(std::int32_t handle) const {
    return handle >= 0 && handle < std::ssize(cvars_) ? &cvars_[handle] : nullptr;
}

std::vector<Cvar*> Cvars::newest_first() const {
    work_.add(cost::cvar_listed * std::ssize(oldest_first_));
    return {oldest_first_.rbegin(), oldest_first_.rend()};
}

std::string Cvars::text(std::string_view name) const {
    const Cvar* cvar = find(name);
    return cvar ? cvar->text : "";
}

std::int32_t Cvars::integer(std::string_view name) const {
    const Cvar* cvar = find(name);
    return cvar ? cvar->integer : 0;
}

Cvar& Cvars::free_cvar() {
    if (oldest_first_.size() < cvars_.size()) {
        work_.add(cost::cvar_listed * std::ssize(cvars_));
        return *std::ranges::find_if(cvars_, &Cvar::removed);
    }
    if (cvars_.size() == most_cvars) fail(ErrorCode::fault, {}, "Too many cvars, cannot create a new one!");
    return cvars_.emplace_back(Cvar{.handle = static_cast<std::int32_t>(cvars_.size())});
}

Cvar& Cvars::declare(std::string_view name, std::string_view default_text, std::uint32_t flags) {
    name = accepted_name(name);
    changed_flags_ |= flags;
    Cvar* cvar = find(name);
    if (!cvar) {
        cvar = &free_cvar();
        *cvar = {.name = std::string(name),
                 .default_text = std::string(default_text),
                 .flags = flags,
                 .handle = cvar->handle};
        oldest_first_.push_back(cvar);
        assign(*cvar, default_text);
        by_name_[lower_case(name)] = cvar;
        return *cvar;
    }
    if (cvar->has(Cvar::user_created)) {
        cvar->flags &= ~Cvar::user_created;
        cvar->default_text = default_text;
        if ((flags & Cvar::read_only) != 0) cvar->latched = default_text;
    }
    if (cvar->default_text.empty()) cvar->default_text = default_text;
    cvar->flags |= flags;
    if (const std::optional<std::string> latched = std::exchange(cvar->latched, std::nullopt))
        force(name, *latched);
    return *cvar;
}

void Cvars::add_flags(Cvar& cvar, std::uint32_t flags) {
    cvar.flags |= flags;
    changed_flags_ |= flags;
}

void Cvars::remove(Cvar& cvar) {
    work_.add(cost::cvar_listed * std::ssize(cvars_));
    changed_flags_ |= cvar.flags;
    by_name_.erase(lower_case(cvar.name));
    std::erase(oldest_first_, &cvar);
    cvar.removed = true;
}

void Cvars::force(std::string_view name, std::string_view text) {
    work_.add(cost::cvar_byte * std::ssize(text));
    Cvar* cvar = find(accepted_name(name));
    if (!cvar) {
        declare(name, text, 0);
        return;
    }
    // The engine takes the value that is already latched as no change, even when forced.
    if (text == cvar->latched) return;
    cvar->latched.reset();
    if (text == cvar->text) return;
    changed_flags_ |= cvar->flags;
    note_modified(*cvar);
    assign(*cvar, text);
}

std::string Cvars::set(std::string_view name, std::string_view text) {
    if (!fits_info_string(name))
        return fmt::format("invalid cvar name string: {}\n{}", name, set(accepted_name(name), text));
    Cvar* cvar = find(name);
    if (!cvar) {
        declare(name, text, Cvar::user_created);
        return "";
    }
    if (text != cvar->text && text != cvar->latched) {
        if (cvar->has(Cvar::read_only)) return fmt::format("{} is read only.\n", name);
        if (cvar->has(Cvar::init)) return fmt::format("{} is write protected.\n", name);
        if (cvar->has(Cvar::cheat) && integer("sv_cheats") == 0)
            return fmt::format("{} is cheat protected.\n", name);
        if (cvar->has(Cvar::latch)) {
            cvar->latched = text;
            changed_flags_ |= cvar->flags;
            note_modified(*cvar);
            return fmt::format("{} will be changed upon restarting.\n", name);
        }
    }
    force(name, text);
    return "";
}

std::string Cvars::info_string(Cvar::Flag flag, std::string& remarks) const {
    const bool big = flag == Cvar::systeminfo;
    std::string info;
    for (const Cvar* cvar : newest_first()) {
        if (!cvar->has(flag) || (cvar->text.empty() && !big)) continue;
        work_.add(cost::cvar_byte * std::ssize(cvar->text));
        const std::string pair = fmt::format(R"(\{}\{})", cvar->name, cvar->text);
        if (!fits_info_string(cvar->text)) {
            const char culprit = *std::ranges::find_first_of(std::string_view(R"(\;")"), cvar->text);
            remarks += fmt::format("^3Can't use keys or values with a '{}': {} = {}\n", culprit, cvar->name,
                                   cvar->text);
        } else if (info.size() + pair.size() > (big ? longest_systeminfo : longest_info_string)) {
            remarks += big ? "BIG Info string length exceeded\n" : "Info string length exceeded\n";
        } else {
            info.insert(big ? info.size() : 0, pair);
        }
    }
    return info;
}

bool Cvars::take_change(Cvar::Flag flag) {
    return (std::exchange(changed_flags_, changed_flags_ & ~flag) & flag) != 0;
}

}  // namespace urtext::quake3
