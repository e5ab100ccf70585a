#include "core/foreign_files.hpp"

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/failure.hpp"
#include "core/reader.hpp"
#include "urtext/core/text.hpp"

namespace urtext {
namespace {

using namespace std::string_view_literals;

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Without a byte-order mark, white space and lines of comment in front.
std::string_view from_first_word(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        if (!text.starts_with("//")) return text;
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    }
}

std::string_view first_line_of(std::string_view text) {
    text = from_first_word(text);
    return text.substr(0, text.find_first_of("\r\n"));
}

// id Tech 4's editors start a map with its version, but for TrenchBroom, which names the game in a comment.
// The sides of Valve 220 are RBDOOM's too, whose maps need no .wad.
bool is_quake_source(std::string_view content) {
    const std::string_view text = from_first_word(content);
    if (!text.starts_with('{') || !from_first_word(text.substr(1)).starts_with('"')) return false;
    const std::string_view comments = content.substr(0, content.size() - text.size());
    if (holds(comments, "// Game: ")) return !holds(comments, ": Doom") && !holds(comments, ": Quake 4");
    for (std::size_t at = text.find('{', 1); at != std::string_view::npos; at = text.find('{', at + 1)) {
        const std::size_t word = text.find_first_not_of(" \t\r\n", at + 1);
        const std::string_view start = text.substr(std::min(word, text.size()), 256);
        if (start.starts_with('(')) return !holds(first_line_of(start), "[ ") || holds(text, "\"wad\"");
        if (start.starts_with("brushDef") || start.starts_with("patchDef"))
            return !holds(text, "brushDef3") && !holds(text, "patchDef3");
    }
    return false;
}

// Lines of a segment, an address and a name.
bool is_symbol_list(std::string_view content) {
    const std::vector<std::string_view> words = split_words(first_line_of(content.substr(0, 256)));
    return words.size() == 3 && words[0].size() == 1 && holds("0123", words[0]) &&
           words[1].find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_web_page(std::string_view content) {
    const std::string_view text = from_first_word(content.substr(0, 256));
    return starts_without_case(text, "<!doctype html") || starts_without_case(text, "<html");
}

bool is_wave(std::string_view content) {
    return content.size() >= 12 && content.starts_with("RIFF") && content.substr(8, 4) == "WAVE";
}

bool is_webp(std::string_view content) {
    return content.size() >= 12 && content.starts_with("RIFF") && content.substr(8, 4) == "WEBP";
}

constexpr std::string_view other_compiler = "if it is meant for Quake 3, it comes from the wrong compiler";
constexpr std::string_view zip_it = "unpack it, and zip its content if an archive is needed";

// Kinds that must be told by their content, whatever they are called.
constexpr auto kinds_by_content = std::to_array<ForeignKind>({
    {"a Quake 1 map", "", "\x1d\0\0\0"sv, {}, other_compiler},
    {"a Quake 1 map (BSP2)", "", "BSP2", {}, other_compiler},
    {"a Quake 1 map (2PSB)", "", "2PSB", {}, other_compiler},
    {"a Quake 1 map (Quake 64)", "", " 46Q", {}, other_compiler},
    {"a Half-Life map", "", "\x1e\0\0\0"sv, {}, other_compiler},
    {"a Quake 2 map", "", "IBSP\x26\0\0\0"sv, {}, other_compiler},
    {"a Quake 2 map (QBSP)", "", "QBSP", {}, other_compiler},
    {"a Daikatana map", "", "IBSP\x29\0\0\0"sv},
    {"a Call of Duty map", "", "IBSP\x3a\0\0\0"sv},
    {"a Call of Duty map", "", "IBSP\x3b\0\0\0"sv},
    {"a Call of Duty 2 map", "", "IBSP\x04\0\0\0"sv},
    {"a Call of Duty 4 map", "", "IBSP\x16\0\0\0"sv},
    {"a map of Raven's games (RBSP), such as Jedi Academy", "", "RBSP", {}, other_compiler},
    {"a map of Qfusion (FBSP), which extends that of Raven's games", "", "FBSP", {}, other_compiler},
    {"a map of F.A.K.K. 2 or Alice", "", "FAKK"},
    {"an Elite Force 2 map", "", "EF2!"},
    {"a Medal of Honor map", "", "2015\x12\0\0\0"sv},
    {"a Medal of Honor map", "", "2015\x13\0\0\0"sv},
    {"a Medal of Honor map", "", "EALA"},
    {"a map of the Source engine", "", "VBSP"},
    {"a map of the Source engine", "", "PSBV"},
    {"a map of Titanfall or Apex Legends", "", "rBSP"},
    {"a Quake 3 source map, or one of Quake 1, Quake 2 or Half-Life",
     ".map .reg",
     {},
     is_quake_source,
     "compile it, and name the .bsp; to read it as Doom 3 would, give --engine idtech4",
     "idtech4"},

    {"a Git LFS pointer",
     "",
     "version https://git-lfs.github.com/spec/",
     {},
     "fetch the file itself with `git lfs pull`"},
    {"a web page",
     ".html .htm",
     {},
     is_web_page,
     "if it was downloaded, the link did not lead to the file itself"},
    {"macOS's record of another file (AppleDouble)", "", "\0\5\x16\7"sv},
    {"a 7z archive", ".7z", "7z\xbc\xaf\x27\x1c", {}, zip_it},
    {"a RAR archive", ".rar", "Rar!\x1a\7", {}, zip_it},
    {"a gzip file", ".gz .tgz", "\x1f\x8b\x08", {}, "unpack it with gunzip"},
    {"an xz file", ".xz", "\xfd\x37zXZ", {}, zip_it},
    {"a bzip2 file", ".bz2", "BZh91AY&SY", {}, zip_it},
    {"a Zstandard file", ".zst", "\x28\xb5\x2f\xfd", {}, zip_it},
    {"a pak of Quake 1 or 2", ".pak", "PACK"},
    {"a WAD of Quake 1's textures", ".wad", "WAD2"},
    {"a WAD of Half-Life's textures", ".wad", "WAD3"},

    {"an MDR model", ".mdr", "RDM5"},
    {"an IQM model", ".iqm", "INTERQUAKEMODEL"},
    {"an MDC model of Wolfenstein", ".mdc", "IDPC"},
    {"a Quake 1 model", ".mdl", "IDPO"},
    {"a Quake 2 model", ".md2", "IDP2"},
    {"a Ghoul 2 model of Raven's games", ".glm", "2LGM"},
    {"a Ghoul 2 animation of Raven's games", ".gla", "2LGA"},
    {"a binary glTF model", ".glb", "glTF"},
    {"a navigation file for Quake 3's bots (AAS)", ".aas", "EAAS"},
    {"a navigation file of id Tech 4 (AAS)", ".aas32 .aas48 .aas96 .aas128", "DewmAAS"},

    {"a GIF image", ".gif", "GIF87a"},
    {"a GIF image", ".gif", "GIF89a"},
    {"a Photoshop image", ".psd", "8BPS"},
    {"a GIMP image", ".xcf", "gimp xcf"},
    {"a TIFF image", ".tif .tiff", "II*\0"sv},
    {"a TIFF image", ".tif .tiff", "MM\0*"sv},
    {"a WebP image", ".webp", {}, is_webp},
    {"an OpenEXR image", ".exr", "\x76\x2f\x31\x01"},
    {"an Ogg sound or video", ".ogg .opus .ogv .ogm", "OggS"},
    {"a WAVE sound", ".wav", {}, is_wave},
    {"a RoQ video", ".roq", "\x84\x10\xff\xff\xff\xff"},
});

// Kinds whose content tells too little by itself.
constexpr auto kinds_by_extension = std::to_array<ForeignKind>({
    {"a list of a QVM's symbols", ".map", {}, is_symbol_list, "`urtext qvm` finds it beside its module"},
    {"a demo of Urban Terror 4.2 or later", ".urtdemo"},
    {"a demo of Wolfenstein", ".dm_57 .dm_58 .dm_59 .dm_60 .dm_83 .dm_84"},
    {"a demo of a Quake 3 protocol between 40 and 47", ".dm_40 .dm_43 .dm_45 .dm_46 .dm_47"},
    {"a list of Quake 3's arenas", ".arena"},
    {"a list of Quake 3's bots", ".bot"},
    {"a configuration of console commands", ".cfg"},
    {"a script of id Tech 4", ".script"},
    {"a GUI of id Tech 4", ".gui"},
    {"a table of id Tech 4's strings", ".lang"},
    {"a list of id Tech 4's reverb effects (EFX)", ".efx"},
    {"a readable's text of The Dark Mod (XData)", ".xd"},
    {"a map or prefab in DarkRadiant's XML", ".mapx .pfbx"},
    {"a Wavefront OBJ model", ".obj"},
    {"a PVR image", ".pvr"},
    {"an MP3 sound", ".mp3"},
    {"a native program or library", ".so .dll .dylib .exe"},
});

bool has_content_of(const ForeignKind& kind, Bytes content) {
    const std::string_view text = as_text(content);
    if (!text.starts_with(kind.signature)) return false;
    if (!kind.signature.empty() && is_chain_of_records(text)) return false;
    // A text may start with any four letters, such as those of a material's name.
    const bool is_word = kind.signature.size() == 4 && printable(kind.signature) == kind.signature;
    if (is_word && !holds(text.substr(0, 64), "\0"sv)) return false;
    return kind.has_form == nullptr || kind.has_form(text);
}

bool has_name_of(const ForeignKind& kind, std::string_view name) {
    return std::ranges::any_of(split_words(kind.extensions), [&](std::string_view extension) {
        return ends_without_case(name, extension);
    });
}

const ForeignKind* first_kind(std::span<const ForeignKind> kinds, Bytes content, std::string_view name,
                              bool is_named) {
    const auto found = std::ranges::find_if(kinds, [&](const ForeignKind& kind) {
        return has_content_of(kind, content) && has_name_of(kind, name) == is_named;
    });
    return found == kinds.end() ? nullptr : &*found;
}

}  // namespace

bool is_chain_of_records(std::string_view content) {
    constexpr int enough = 3;
    constexpr std::int64_t longest_gap = 4096;
    std::optional<std::int64_t> last;
    for (int count = 0; count < enough; ++count) {
        if (content.size() < 8) return count > 1;
        const auto [sequence, length] = load_unaligned<std::array<std::int32_t, 2>>(content.data());
        if (sequence == -1 && length == -1) return count > 0;
        if (length < 4 || length > 32768 || sequence < last.value_or(-1) ||
            sequence > last.value_or(sequence) + longest_gap)
            return false;
        last = sequence;
        content.remove_prefix(std::min<std::size_t>(8 + length, content.size()));
    }
    return true;
}

const ForeignKind* misnamed_kind(Bytes content, std::string_view name) {
    return first_kind(kinds_by_content, content, name, false);
}

const ForeignKind* named_kind(Bytes content, std::string_view name) {
    const ForeignKind* const kind = first_kind(kinds_by_content, content, name, true);
    return kind != nullptr ? kind : first_kind(kinds_by_extension, content, name, true);
}

void refuse_kind(const ForeignKind& kind, std::string_view expected) {
    fail(ErrorCode::unsupported, Code::foreign_file, {}, "this is {}, {}{}{}{}", kind.name,
         expected.empty() ? "which Urtext does not read" : "and not ", expected,
         kind.advice.empty() ? "" : "; ", kind.advice);
}

void refuse_misnamed(Bytes content, std::string_view name, std::string_view expected) {
    if (const ForeignKind* const kind = misnamed_kind(content, name)) refuse_kind(*kind, expected);
}

}  // namespace urtext
