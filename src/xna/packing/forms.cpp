#include "xna/packing/forms.hpp"

#include "urtext/core/text.hpp"
#include "xna/packing/media.hpp"
#include "xna/readers/built_in.hpp"

namespace urtext::xna {
namespace {

// The fields of each built-in type that has any. Where xnbcli has the type, the keys are its keys.
constexpr std::string_view forms_schema = R"(
extern struct form.Bytes; extern struct form.Code; extern struct form.Tbin; extern struct form.Xml
extern struct form.Stride; extern struct form.Vertices
extern struct form.Bones; extern struct form.Families; extern struct form.BoneLink

struct form.Vector2Fields { float x, y }
struct form.Vector3Fields { float x, y, z }
struct form.Vector4Fields { float x, y, z, w }
struct form.QuaternionFields { float x, y, z, w }
struct form.ColorFields { byte r, g, b, a }
struct form.PointFields { int x, y }
struct form.RectangleFields { int x, y, width, height }
struct form.DecimalFields { uint low, middle, high, flags }
struct form.PlaneFields { Vector3 normal; float d }
struct form.BoundingSphereFields { Vector3 center; float radius }
struct form.BoundingBoxFields { Vector3 min, max }
struct form.RayFields { Vector3 position, direction }
struct form.CurveKey { float position, value, tangentIn, tangentOut; int continuity }
struct form.CurveFields { int preLoop, postLoop; bare List<CurveKey> keys }

struct form.SpriteFontFields {
    Texture2D texture; List<Rectangle> glyphs, cropping; List<char> characterMap
    int verticalLineSpacing; float horizontalSpacing; List<Vector3> kerning; char? defaultCharacter
}
struct form.SongFields { bare string file; boxed int milliseconds }
struct form.VideoFields { string file; boxed int milliseconds, width, height; boxed float framesPerSecond; boxed int soundtrack }
struct form.EffectFields { Code export }
struct form.TideMapFields { Tbin export }
struct form.BmFontFields { Xml export }

struct form.Element { int offset, format, usage, usageIndex }
struct form.VertexDeclarationFields { Stride stride; bare List<Element> elements }
struct form.VertexBufferFields { bare VertexDeclaration declaration; Vertices export }
struct form.IndexBufferFields { bool sixteenBits; Bytes export }
struct form.Bone { string name; Matrix transform }
struct form.Family { BoneLink parent; bare List<BoneLink> children }
struct form.Part {
    int vertexOffset, vertexCount, startIndex, triangleCount; object tag; shared object vertices, indices, effect
}
struct form.Mesh { string name; BoneLink bone; BoundingSphere bounds; object tag; bare List<Part> parts }
struct form.ModelFields { Bones bones; Families hierarchy; bare List<Mesh> meshes; BoneLink root; object tag }

struct form.OldElement { short stream, offset; byte format, method, usage, usageIndex }
struct form.OldVertexDeclarationFields { bare List<OldElement> elements }
struct form.OldVertexBufferFields { Bytes export }
struct form.OldPart {
    int streamOffset, vertexOffset, vertexCount, startIndex, triangleCount, declaration; object tag; shared object effect
}
struct form.OldMesh {
    string name; BoneLink bone; BoundingSphere bounds; VertexBuffer vertices; IndexBuffer indices; object tag
    bare List<OldPart> parts
}
struct form.OldModelFields {
    Bones bones; Families hierarchy; bare List<VertexDeclaration> declarations; bare List<OldMesh> meshes
    BoneLink root; object tag
}

struct form.EffectMaterialFields { bare ExternalReference effect; Dictionary<string, object> values }
struct form.BasicEffectFields {
    bare ExternalReference texture; Vector3 diffuse, emissive, specular; float specularPower, alpha; bool vertexColor
}
struct form.SkinnedEffectFields {
    bare ExternalReference texture; int weightsPerVertex; Vector3 diffuse, emissive, specular; float specularPower, alpha
}
struct form.DualTextureEffectFields { bare ExternalReference texture, secondTexture; Vector3 diffuse; float alpha; bool vertexColor }
struct form.EnvironmentMapEffectFields {
    bare ExternalReference texture, environmentMap; float amount; Vector3 specular; float fresnelFactor
    Vector3 diffuse, emissive; float alpha
}
struct form.AlphaTestEffectFields {
    bare ExternalReference texture; int function; uint reference; Vector3 diffuse; float alpha; bool vertexColor
}
)";

TypeScope with_forms(TypeScope scope) {
    static const std::shared_ptr<const KnownTypes> forms = [] {
        auto known = std::make_shared<KnownTypes>();
        parse_schema(forms_schema, *known);
        return known;
    }();
    scope.layers.insert(scope.layers.begin(), forms);
    return scope;
}

struct PlainForm {
    std::string_view type;
    Form::Kind kind;
    /// The extension of a file, or the element of a list.
    std::string_view detail = {};
};

constexpr auto plain_forms = std::to_array<PlainForm>({
    {"Single", Form::Kind::single},
    {"Double", Form::Kind::real},
    {"Boolean", Form::Kind::boolean},
    {"Char", Form::Kind::character},
    {"String", Form::Kind::text},
    {"ExternalReference", Form::Kind::text},
    {"Matrix", Form::Kind::matrix},
    {"BoundingFrustum", Form::Kind::matrix},
    {"form.Bytes", Form::Kind::file, ".bin"},
    {"form.Code", Form::Kind::file},
    {"form.Tbin", Form::Kind::file, ".tbin"},
    {"form.Xml", Form::Kind::text_file, ".xml"},
    {"form.Stride", Form::Kind::stride},
    {"form.Vertices", Form::Kind::vertices, ".bin"},
    {"form.Bones", Form::Kind::bones, "form.Bone"},
    {"form.Families", Form::Kind::per_bone, "form.Family"},
    {"form.BoneLink", Form::Kind::bone_link},
});

JsonKeys typed_keys(std::vector<std::string> names) {
    names.insert(names.end(), {"$type", "$reader"});
    return JsonKeys(std::move(names));
}

Form integer_form(const TypeLayout& layout) {
    const std::string_view integer = layout.built_in->name;
    Form form{.kind = Form::Kind::integer,
              .bytes = layout.built_in->plain.size,
              .is_signed = integer == "SByte" || integer == "TimeSpan" || integer.starts_with("Int")};
    if (layout.own == nullptr) return form;
    for (const auto& [name, value] : layout.own->constants) {
        const std::uint64_t bits = static_cast<std::uint64_t>(value) & UINT64_MAX >> (64 - 8 * form.bytes);
        const bool could_be_number = std::string_view("+-0123456789").find(name[0]) != std::string_view::npos;
        if (!could_be_number && form.values.emplace(name, bits).second) form.names.emplace(bits, name);
    }
    return form;
}

/// Whether a value of it may be written as null, which then could not be told from no value.
bool may_be_null(const TypeLayout& layout) {
    if (layout.kind == TypeLayout::Kind::bare)
        return layout.first->kind == TypeLayout::Kind::nullable ||
               (layout.first->is_value && may_be_null(*layout.first));
    return !layout.is_value || layout.kind == TypeLayout::Kind::nullable ||
           layout.kind == TypeLayout::Kind::boxed;
}

}  // namespace

Forms::Forms(ReaderList readers, TypeScope scope, const Header& header)
    : types(std::move(readers), with_forms(std::move(scope))), is_before_xna_4_(header.version < 5) {}

const Form& Forms::of(const TypeLayout& layout) {
    const auto known = forms_.find(&layout);
    return known != forms_.end() ? known->second : forms_.emplace(&layout, make(layout)).first->second;
}

Form Forms::fields_of(const TypeLayout& structure) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const TypeLayout::Member& member : types.members_of(structure)) {
        if (member.name.starts_with('$') || printable(member.name) != member.name ||
            !seen.insert(member.name).second)
            fail(ErrorCode::unsupported, {}, "{} has a member named {}, which cannot be a key in JSON",
                 structure.name, member.name);
        names.push_back(member.name);
    }
    return {Form::Kind::fields, &structure, typed_keys(std::move(names))};
}

Form Forms::make(const TypeLayout& layout) {
    using Kind = TypeLayout::Kind;
    if (layout.kind == Kind::structure) return fields_of(layout);
    if (const auto plain = std::ranges::find(plain_forms, layout.name, &PlainForm::type);
        plain != plain_forms.end()) {
        const bool is_list = plain->kind == Form::Kind::bones || plain->kind == Form::Kind::per_bone;
        return {.kind = plain->kind,
                .layout = is_list ? &types.of({std::string(plain->detail)}) : nullptr,
                .extension = plain->detail};
    }
    if (layout.kind == Kind::unknown) types.refuse(layout, {});
    if (layout.kind == Kind::in_code || (layout.kind == Kind::nullable && may_be_null(*layout.first)))
        fail(ErrorCode::unsupported, {}, "{} can be read, but neither unpacked nor packed", layout.name);
    if (layout.kind == Kind::grid) return {.keys = typed_keys({"lengths", "elements"})};
    if (layout.built_in == nullptr) return {};
    if (layout.kind == Kind::enumeration || is_integer(layout.name) || layout.name == "TimeSpan" ||
        layout.name == "DateTime")
        return integer_form(layout);
    if (layout.name == "SoundEffect") return {.kind = Form::Kind::sound, .keys = typed_keys(sound_keys())};
    constexpr auto textures = std::to_array<std::string_view>({"Texture2D", "TextureCube", "Texture3D"});
    if (const auto texture = std::ranges::find(textures, layout.name); texture != textures.end())
        return {.kind = Form::Kind::texture,
                .keys = typed_keys(texture_keys()),
                .texture_kind = static_cast<TextureKind>(texture - textures.begin())};
    const TypeLayout& old = types.of({"form.Old" + layout.name + "Fields"});
    return fields_of(
        is_before_xna_4_ && old.kind == Kind::structure ? old : types.of({"form." + layout.name + "Fields"}));
}

}  // namespace urtext::xna
