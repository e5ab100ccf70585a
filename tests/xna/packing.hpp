#pragma once

#include <map>

#include "loading.hpp"
#include "support/table.hpp"
#include "support/xna_samples.hpp"
#include "urtext/xna/packing.hpp"

namespace urtext::testing {

/// An asset as a.json and the files beside it.
struct Editable {
    Editable() = default;
    explicit Editable(const std::string& file, const GameTypes& types = {}) {
        const Unpacked unpacked =
            value_of(unpack(value_of(parse_container(exact_copy(file))), "a.xnb", {"a", types}));
        json = unpacked.json.text();
        for (const auto& [name, content] : unpacked.files) files[name] = content.text();
    }

    Editable& edit(const std::string& before, const std::string& after) {
        const std::size_t place = json.find(before);
        if (place == std::string::npos) throw std::runtime_error("there is no " + before + " in " + json);
        json.replace(place, before.size(), after);
        return *this;
    }

    Result<Packed> packed(const PackOptions& options = {}) const {
        const auto beside = [&](const std::string& name) -> Result<Blob> {
            if (files.contains(name)) return exact_copy(files.at(name));
            return tl::unexpected(Error{ErrorCode::not_found, Place{name}, "no such file"});
        };
        return pack(exact_copy(json), "a.json", beside, options);
    }

    std::string file() const { return std::string(value_of(packed()).file.text()); }

    std::string json;
    std::map<std::string, std::string> files;
};

}  // namespace urtext::testing
