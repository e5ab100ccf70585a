#include "support/xna_samples.hpp"

#include <algorithm>

#include "support/lzx_builder.hpp"
#include "support/table.hpp"
#include "urtext/xna/object.hpp"

namespace urtext::testing {

using namespace std::string_literals;

std::vector<std::string> sample_assets() {
    std::vector<std::string> seeds;
    const auto add = [&](const auto& root) {
        XnbBuilder builder;
        const std::string content = root(builder);
        seeds.push_back(content.starts_with("XNB") ? content : builder.file(content));
    };
    add([](XnbBuilder& b) { return model_xnb(b); });
    add([](XnbBuilder& b) { return model_xnb(b, {.material = sample_material(b, "lit", "sky")}); });
    add([](XnbBuilder&) { return texture_xnb(4, 4, 4, "12345678"); });
    add([](XnbBuilder& b) {
        return b.id("TextureCubeReader") + bytes_of(0, 1, 1) + sized("aaaa") + sized("bbbb") + sized("cccc") +
               sized("dddd") + sized("eeee") + sized("ffff");
    });
    add([](XnbBuilder& b) { return b.id("Texture3DReader") + bytes_of(12, 1, 1, 2, 1) + sized("ab"); });
    add([](XnbBuilder& b) { return b.id("ListReader`1[[System.Int32]]") + bytes_of(2, 7, 8); });
    add([](XnbBuilder& b) {
        const std::string head = b.id("DictionaryReader`2[[System.String],[System.Object]]") + bytes_of(1);
        const std::string key = b.text("key");
        return head + key + b.id("CurveReader") + bytes_of(0, 1, 1, 0.f, 1.f, 2.f, 3.f, 0);
    });
    add([](XnbBuilder& b) {
        std::string font = b.id("SpriteFontReader");
        font += b.id("Texture2DReader") + bytes_of(0, 1, 1, 1) + sized("rgba");
        for (int i = 0; i < 2; ++i)
            font += b.id("ListReader`1[[Microsoft.Xna.Framework.Rectangle]]") + bytes_of(1, 0, 0, 1, 1);
        font += b.id("ListReader`1[[System.Char]]") + bytes_of(1) + "\xc3\xa9" + bytes_of(9, 1.f);
        return font + b.id("ListReader`1[[Microsoft.Xna.Framework.Vector3]]") +
               bytes_of(1, 0.f, 1.f, 0.f, true, 'a');
    });
    add([](XnbBuilder& b) {
        const std::string head = b.id("SongReader") + counted("a.wma");
        return head + b.id("Int32Reader") + bytes_of(9);
    });
    for (const char* effect : {"Skinned", "DualTexture", "EnvironmentMap", "AlphaTest"})
        add([&](XnbBuilder& b) { return b.id(effect + "EffectReader"s) + std::string(60, '\0'); });
    add([](XnbBuilder& b) {
        b.platform = 'x';
        return replaced(model_xnb(b), sized("\0\0\1\0\2\0"s), sized("\0\0\0\1\0\2"s));
    });
    for (const std::uint16_t encoding : std::array<std::uint16_t, 3>{1, 2, 0x11}) {
        add([&](XnbBuilder& b) {
            const auto bits = static_cast<std::uint16_t>(encoding == 1 ? 16 : 4);
            return b.id("SoundEffectReader") +
                   sized(bytes_of(encoding, std::uint16_t{1}, 8000, 16000, std::uint16_t{12}, bits,
                                  std::uint16_t{0})) +
                   sized(std::string(24, '\1')) + bytes_of(0, 4, 1);
        });
    }
    add([](XnbBuilder& b) {
        return b.id("MultiArrayReader`1[[System.Int16]]") + bytes_of(2, 2, 1, 0x00020001);
    });
    add([](XnbBuilder& b) {
        const std::string head = b.id("ListReader`1[[Own.Mood, Own]]");
        b.id("EnumReader`1[[Own.Mood, Own]]");
        return head + bytes_of(2, '\1', '\2');
    });
    add([](XnbBuilder& b) { return b.id("xTile.Pipeline.TideReader, xTile") + sized("tBIN10"); });
    add([](XnbBuilder& b) { return b.id("BmFont.XmlSourceReader") + counted("<font/>"); });
    add([](XnbBuilder& b) { return b.id("EffectReader") + sized(monogame_effect(10)); });
    add([](XnbBuilder& b) { return b.id("EffectReader") + sized("KNIF"); });
    add([](XnbBuilder& b) {
        return model_xnb(b, {.tag = b.id(reflective_reader("Own.Tag")) + "\1\2\3\4\5\6"});
    });
    for (const std::int32_t format : {1, 5, 7, 9, 15, 17, 30, 52, 53, 60, 96})
        seeds.push_back(texture_xnb(format, 2, 2, lzx_sample(64, format)));
    for (const char platform : {'w', 'x'}) seeds.push_back(old_model_xnb(platform));
    return seeds;
}

std::string reflective_reader(const std::string& type) {
    return "ReflectiveReader`1[[" + type + ", Game]]";
}

std::string skinned_model_xnb(const std::string& space, bool with_readers) {
    XnbBuilder b;
    const auto own = [&](const std::string& type) {
        return b.id(with_readers ? space + '.' + type + "Reader, Game"
                                 : reflective_reader(space + '.' + type));
    };
    const auto number = [&](const std::string& type, const auto& value) {
        return (with_readers ? b.id(type + "Reader") : "") + bytes_of(value);
    };
    const auto matrices = [&] {
        return b.id("ListReader`1[[Microsoft.Xna.Framework.Matrix]]") +
               bytes_of(2, xna::identity_matrix, xna::identity_matrix);
    };
    std::string tag = own("SkinningData");
    tag += b.id("DictionaryReader`2[[System.String],[" + space + ".AnimationClip]]") + bytes_of(1);
    tag += b.text("walk");
    tag += own("AnimationClip");
    tag += number("TimeSpan", std::int64_t{9'000'000});
    tag += b.id("ListReader`1[[" + space + ".Keyframe]]") + bytes_of(2);
    for (const std::int64_t ticks : {0, 5'000'000}) {
        tag += own("Keyframe");
        tag += number("Int32", 1);
        tag += number("TimeSpan", ticks);
        tag += number("Matrix", xna::identity_matrix);
    }
    tag += matrices();
    tag += matrices();
    tag += b.id("ListReader`1[[System.Int32]]") + bytes_of(2, -1, 0);
    const std::string vertex = bytes_of(0.f, 1.f, 0.f, 1, 1.f, 0.f, 0.f, 0.f);
    return model_xnb(b, {.declaration = bytes_of(32, 3, 0, 2, 0, 0, 12, 5, 6, 0, 16, 3, 7, 0),
                         .vertices = vertex + vertex + vertex,
                         .tag = tag});
}

std::string old_model_xnb(char platform) {
    XnbBuilder b;
    b.version = 4;
    b.platform = platform;
    const auto in_order = [&](std::string words, std::size_t size) {
        for (auto word = words.begin(); platform == 'x' && word != words.end();
             word += static_cast<std::ptrdiff_t>(size))
            std::reverse(word, word + static_cast<std::ptrdiff_t>(size));
        return words;
    };
    std::string root = b.id("ModelReader") + bytes_of(1, '\0', xna::identity_matrix, '\0', 0, 1);
    // A position and a colour; then one of a second stream, and one of a format that XNA 4 lacks.
    root += b.id("VertexDeclarationReader") +
            bytes_of(4, 0, 2, 12 << 16, 4 | 10 << 16, 1, 2 | 3 << 16, 16 << 16, 14 | 3 << 16);
    root += bytes_of(1, '\0', '\1', 0.f, 0.f, 0.f, 1.f);
    std::string vertices = "skip";
    for (const float x : {0.f, 1.f, 0.f})
        vertices += bytes_of(x, vertices.size() > 40 ? 1.f : 0.f, 0.f) + "\1\2\3\4norm";
    root += b.id("VertexBufferReader") + sized(in_order(vertices, 4));
    root += b.id("IndexBufferReader") + '\1' + sized(in_order("\0\0\1\0\2\0"s, 2));
    root += bytes_of('\0', 1, 4, 0, 3, 0, 1, 0, '\0', '\1', '\1', '\0');
    return b.file(root, {b.id("BasicEffectReader") +
                         bytes_of('\0', 1.f, 0.f, 0.f, std::array<float, 6>{}, 16.f, 1.f, true)});
}

std::string monogame_effect(int version, int profile) {
    const auto count = [&](int number) {
        return version >= 10 ? bytes_of(number) : bytes_of(static_cast<char>(number));
    };
    const auto if_named = [&](const std::string& text) { return profile == 0 || version >= 8 ? text : ""; };
    const auto heading = [&](const std::string& name) { return counted(name) + count(0); };
    const auto parameter = [&](char kind, char type, const std::string& name, char columns) {
        return bytes_of(kind, type) + counted(name) + heading("") + bytes_of('\1', columns);
    };
    const auto integer = [&](int number) {
        return parameter(0, 2, "", 1) + count(0) + count(0) +
               (profile == 0 ? bytes_of(static_cast<float>(number)) : bytes_of(number));
    };
    std::string code = "MGFX" + bytes_of(static_cast<char>(version), static_cast<char>(profile)) +
                       (version >= 6 ? "hash" : "");
    code += count(1) + if_named(counted("ps_uniforms")) + "\x10\0"s + count(1) + count(0) + "\0\0"s;
    code +=
        count(1) + '\0' + (version >= 11 ? counted("a.fx") + counted("main") : "") + sized("void main() {}");
    code += "\1\0\0\3\1"s + std::string(version >= 7 ? 20 : 16, '\0') + if_named(counted("ps_s3")) +
            "\2\1\0"s + if_named('\1' + counted("vs_v0") + "abcd");
    code += count(3) + parameter(1, 3, "Size", 2) + count(0) + count(0) + bytes_of(1.f, 2.f);
    code += parameter(0, 2, "Counts", 1) + count(2) + integer(3) + integer(4) + count(0);
    code += parameter(3, 7, "Skin", 0) + count(0) + count(0);
    code += count(1) + heading("Draw") + count(1) + heading("P0") + count(-1) + count(0);
    for (const std::size_t size : {18, 25, 12}) code += '\1' + std::string(size, '\0');
    return version >= 10 ? code + "MGFX" : code;
}

std::string sound_bank() {
    const auto wave = [](std::uint16_t number) { return bytes_of(number, '\0'); };
    const auto event = [](int kind, const std::string& rest) { return bytes_of(kind) + "\0\0\xff"s + rest; };
    const auto choice = [&](std::uint16_t first, std::uint16_t second) {
        return bytes_of(2, 0) + wave(first) + "ww" + wave(second) + "ww";
    };
    const std::string placing(5, '\0');
    const std::string effects(24, '\0');
    const std::string events = '\x0a' + event(0, "f") + event(1, "f" + wave(2) + placing) +
                               event(8, std::string(15, '\0')) + event(3, "f" + placing + choice(1, 3)) +
                               event(16, std::string(19, '\0')) + event(17, '\1' + std::string(14, '\0')) +
                               event(4, "f" + wave(4) + placing + effects) + event(9, "mark") +
                               event(18, "markmark") + event(6, "f" + placing + effects + choice(5, 2));
    std::string bank = "SDBK" + bytes_of(std::uint16_t{46}) + std::string(13, '\0') + bytes_of(0x10001, 0, 1);
    const auto put = [&](std::size_t offset, const std::string& part) {
        bank.resize(offset);
        bank += part;
    };
    put(34, bytes_of(220, 230, 140, -1, -1, -1, 150, -1, -1, -1) + "Sounds");
    put(140, "one\0many\0"s);
    put(150, "Bank");
    put(220, bytes_of('\4', 250));
    put(230, bytes_of('\0', 280));
    put(250, std::string(9, '\0') + wave(1));
    put(265, std::string(9, '\0') + wave(0));
    put(280, bytes_of(2 | 1 << 19, 0, 265) + "ww" + bytes_of(310) + "ww");
    put(310, '\x13' + std::string(8, '\0') + "\1\3\0r\4\0ds"s + bytes_of('\0', 340, 0));
    put(340, events);
    return bank;
}

std::string wave_bank(std::uint32_t count, std::uint32_t tag) {
    std::string entries;
    for (std::uint32_t i = 0; i < count; ++i)
        entries +=
            bytes_of(2 << 4, (tag == 3 ? 35U << 23 : 1U << 31) | 44100 << 5 | 1 << 2 | tag, 0, 4, 0, 0);
    const std::string tables = std::string(std::size_t{4} * count, '\0') + bytes_of(1, 4096);
    const auto tables_offset = static_cast<std::uint32_t>(148 + entries.size());
    const auto tables_size = static_cast<std::uint32_t>(tables.size());
    return "WBND" +
           bytes_of(46, 44, 52, 96, 148, 24 * count, tables_offset, tables_size, 0, 0,
                    tables_offset + tables_size, 4, 0, count) +
           "Bank" + std::string(60, '\0') + bytes_of(24, 64, 4, 0, 0, 0) + entries + tables + "abcd";
}

}  // namespace urtext::testing
