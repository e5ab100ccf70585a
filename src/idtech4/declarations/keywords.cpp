#include "idtech4/declarations/keywords.hpp"

#include <unordered_map>

#include "urtext/core/text.hpp"

namespace urtext::idtech4 {
namespace {

constexpr auto material_words = std::to_array<Keywords>({
    {Scope::material, in::all,
     "solid water playerclip monsterclip moveableclip ikclip blood trigger aassolid aasobstacle "
     "flashlight_trigger nonsolid nullnormal areaportal qer_nocarve discrete nofragment slick collision "
     "noimpact nodamage ladder nosteps metal stone flesh wood cardboard liquid glass plastic noshadows "
     "noselfshadow forceshadows suppressinsubview portalsky noportalfog nofog nooverlays forceoverlays clamp "
     "zeroclamp alphazeroclamp backsided twosided unsmoothedtangents translucent forceopaque mirror foglight "
     "blendlight ambientlight decal_macro"},
    {Scope::material, in::all - in::prey,
     "ricochet surftype10 surftype11 surftype12 surftype13 surftype14 surftype15"},
    {Scope::material, in::all, "description polygonoffset spectrum guisurf sort deform", "o"},
    {Scope::material, in::all, "diffusemap bumpmap specularmap lightfalloffimage", "i"},
    {Scope::material, in::all, "renderbump", "l"},
    {Scope::material, in::all, "decalinfo", "ffvv"},
    {Scope::material, in::all - in::darkmod, "qer_editorimage", "l"},
    {Scope::material, in::darkmod, "qer_editorimage fogalpha", "o"},
    {Scope::material, in::quake4 | in::darkmod, "materialimage", "o"},
    {Scope::material, in::quake4 | in::prey, "vehicleclip"},
    {Scope::material, in::prey | in::rbdoom, "unlit"},
    {Scope::material, in::prey | in::darkmod, "glass_macro"},
    {Scope::material, in::quake4,
     "projectileclip sightclip shotclip largeshotclip notacticalfeatures flyclip itemclip bounce notfix sky "
     "needcurrentrender mirroredrepeat"},
    {Scope::material, in::quake4, "materialtype", "w"},
    {Scope::material, in::quake4, "portaldistancenear portaldistancefar", "f"},
    {Scope::material, in::quake4, "portalimage guide inlineguide", "r"},
    {Scope::material, in::prey,
     "wallwalk matter_altmetal forcefield forcefield_nobullets pipe spirit hunterclip matter_metal "
     "matter_wood matter_cardboard matter_tile matter_stone matter_flesh matter_glass matter_pipe skipclip "
     "seethru noseethru lightwholemesh decal_alphatest_macro overlay_macro scorch_macro skybox_macro"},
    {Scope::material, in::prey, "skyboxportal", "l"},
    {Scope::material, in::prey, "directportal", "e"},
    {Scope::material, in::rbdoom,
     "occlusion directportal origin mikktspace lod1 lod2 lod3 lod4 persistentlod"},
    {Scope::material, in::rbdoom, "stereoeye", "W"},
    {Scope::material, in::rbdoom, "basecolormap normalmap rmaomap reflectionmap pbrmap", "i"},
    {Scope::material, in::darkmod,
     "islightgemsurf cubiclight frobstage_none twosided_decal_macro particle_macro"},
    {Scope::material, in::darkmod, "lightambientdiffuse lightambientspecular", "i"},
    {Scope::material, in::darkmod, "frobstage_texture", "inn"},
    {Scope::material, in::darkmod, "frobstage_diffuse", "nn"},

    {Scope::deform, in::all, "sprite tube eyeball"},
    {Scope::deform, in::all, "flare expand move", "e"},
    {Scope::deform, in::all, "turbulent", "weee"},
    {Scope::deform, in::all - in::quake4, "particle particle2", "w"},
    {Scope::deform, in::quake4, "rectsprite"},
    {Scope::deform, in::prey, "corona jitter beam", "l"},
});

constexpr auto stage_words = std::to_array<Keywords>({
    {Scope::stage, in::all,
     "screen screen2 ignorealphatest colored maskred maskgreen maskblue maskalpha maskcolor maskdepth "
     "nearest "
     "linear clamp noclamp zeroclamp alphazeroclamp highquality forcehighquality nopicmip vertexcolor "
     "inversevertexcolor"},
    {Scope::stage, in::all, "blend texgen videomap soundmap", "w"},
    {Scope::stage, in::all, "map cubemap cameracubemap", "i"},
    {Scope::stage, in::all, "if alphatest red green blue alpha rgb rgba rotate", "e"},
    {Scope::stage, in::all, "scroll translate scale centerscale shear", "e,e"},
    {Scope::stage, in::all, "color", "e,e,e,e"},
    {Scope::stage, in::all, "program vertexprogram fragmentprogram", "o"},
    {Scope::stage, in::all, "privatepolygonoffset", "F"},
    {Scope::stage, in::all, "name fragmentmap", "l"},
    {Scope::stage, in::all, "vertexparm", "fp"},
    {Scope::stage, in::all, "remoterendermap", "ff"},
    {Scope::stage, in::all - in::darkmod, "mirrorrendermap xrayrendermap", "ff"},
    {Scope::stage, in::all - in::darkmod, "glasswarp"},
    {Scope::stage, in::all - in::rbdoom, "uncompressed"},
    {Scope::stage, in::all - in::rbdoom - in::darkmod, "megatexture", "w"},
    {Scope::stage, in::dhewm3, "ignoredepth"},
    {Scope::stage, in::quake4 | in::prey, "fragmentparm", "fp"},
    {Scope::stage, in::quake4, "nomips mirroredrepeat customlighting"},
    {Scope::stage, in::quake4, "reflectionrendermap refractionrendermap", "ff"},
    {Scope::stage, in::quake4, "alphafunc glslprogram", "o"},
    {Scope::stage, in::quake4, "shaderparm shadertexture", "Wr"},
    {Scope::stage, in::prey,
     "glowstage highres scopeview notscopeview shuttleview spiritwalk notspiritwalk shaderlevel1 "
     "shaderlevel2 "
     "shaderlevel3 shaderfallback1 shaderfallback2 shaderfallback3"},
    {Scope::stage, in::prey, "specularexp growin growout", "l"},
    {Scope::stage, in::prey, "cameracubesky skybox", "i"},
    {Scope::stage, in::rbdoom, "uncompressedcubemap"},
    {Scope::stage, in::rbdoom, "guirendermap", "ff"},
    {Scope::stage, in::rbdoom, "cubemapsize", "f"},
    {Scope::stage, in::rbdoom, "cubemapsingle panoramamap hdrimap quakecubemap", "i"},
    {Scope::stage, in::rbdoom, "vertexparm2", "fe,e,e,e"},
    {Scope::stage, in::rbdoom, "stencil", "b"},
    {Scope::stage, in::darkmod, "portalrendermap"},
    {Scope::stage, in::darkmod, "mirrorrendermap xrayrendermap", "l"},

    {Scope::sampling, in::all,
     "cubemap cameracubemap nearest linear clamp noclamp zeroclamp alphazeroclamp forcehighquality "
     "uncompressed highquality nopicmip"},
    {Scope::sampling, in::quake4,
     "mirroredrepeat nomips lightfalloffimage lightimage ambientnormalmap normalcubemap speculartableimage"},
    {Scope::sampling, in::prey, "cameracubesky skybox highres"},
    {Scope::sampling, in::rbdoom, "normalmap quakecubemap cubemapsingle panoramamap hdrimap"},

    {Scope::blend, in::all, "blend add filter modulate none bumpmap diffusemap specularmap"},
    {Scope::blend, in::prey, "shader"},
    {Scope::blend, in::rbdoom, "normalmap basecolormap rmaomap"},

    {Scope::texgen, in::all, "reflect skybox"},
    {Scope::texgen, in::all, "wobblesky", "eee"},
    {Scope::texgen, in::all - in::darkmod, "normal"},
    {Scope::texgen, in::quake4, "potcorrection"},
    {Scope::texgen, in::prey, "screen"},
    {Scope::texgen, in::rbdoom, "reflect2"},

    {Scope::term, in::all,
     "time sound fragmentprograms parm0 parm1 parm2 parm3 parm4 parm5 parm6 parm7 parm8 parm9 parm10 parm11 "
     "global0 global1 global2 global3 global4 global5 global6 global7"},
    {Scope::term, in::quake4,
     "decallife decalspawn vertexrandomizer glslprograms potcorrectionx potcorrectiony videowidth "
     "videoheight "
     "ismultiplayer"},
    {Scope::term, in::prey, "distance"},
    {Scope::term, in::darkmod, "min max", "e,e"},

    {Scope::image, in::all, "smoothnormals invertalpha invertcolor makeintensity makealpha", "i"},
    {Scope::image, in::all, "addnormals add", "ii"},
    {Scope::image, in::all, "heightmap", "if"},
    {Scope::image, in::all, "scale", "iffff"},
    {Scope::image, in::quake4, "downsize", "if"},
    {Scope::image, in::rbdoom, "invertgreen", "i"},
    {Scope::image, in::rbdoom, "combinergba", "iii"},
    {Scope::image, in::darkmod, "nativelayout cameralayout", "i"},
    {Scope::image, in::darkmod, "bakeambientdiffuse bakeambientspecular", "io"},
});

constexpr auto sound_words = std::to_array<Keywords>({
    {Scope::sound, in::all,
     "mask_center mask_left mask_right mask_backright mask_backleft mask_lfe ordered no_dups no_flicker "
     "plain "
     "looping no_occlusion private antiprivate playonce global unclamped omnidirectional"},
    {Scope::sound, in::all, "minsamples mindistance maxdistance volume leadinvolume", "f"},
    {Scope::sound, in::all, "description shakes", "o"},
    {Scope::sound, in::all, "altsound leadin soundclass", "w"},
    {Scope::sound, in::all, "reverb", "f,f"},
    {Scope::sound, in::all - in::darkmod, "ondemand"},
    {Scope::sound, in::quake4,
     "usedoppler norandomstart voforplayer frequentlyused causerumble center no_shakes"},
    {Scope::sound, in::quake4, "volumedb", "f"},
    {Scope::sound, in::quake4, "frequencyshift", "f,f"},
    {Scope::sound, in::quake4, "shakedata", "fw"},
    {Scope::sound, in::prey, "omniwhenclose jawflap noreverb noportalflow"},
    {Scope::sound, in::prey, "bleep subtitle", "l"},
    {Scope::sound, in::darkmod, "no_efx"},
    {Scope::sound, in::darkmod, "editor_displayfolder", "l"},
    {Scope::sound, in::darkmod, "fromvideo", "w"},
});

constexpr auto model_words = std::to_array<Keywords>({
    {Scope::model, in::all, "inherit skin mesh remove anim offset channel"},
    {Scope::model, in::prey, "channel2num channel4anim", "ww"},
    {Scope::model, in::rbdoom, "options addoptions", "l"},

    {Scope::animation, in::all, "frame prevent_idle_override random_cycle_start ai_no_turn anim_turn"},
    {Scope::animation, in::quake4, "sync_cycle ai_no_look ai_look_head_only"},
    {Scope::animation, in::quake4, "rate", "f"},
    {Scope::animation, in::darkmod, "no_random_headturning"},

    {Scope::frame, in::all,
     "call object_call event sound sound_voice sound_voice2 sound_body sound_body2 sound_body3 sound_weapon "
     "sound_global sound_item sound_chatter skin fx trigger direct_damage enableLegIK disableLegIK",
     "Wr"},
    {Scope::frame, in::all,
     "footstep leftfoot rightfoot enableEyeFocus disableEyeFocus disableGravity enableGravity jump "
     "enableClip "
     "disableClip enableWalkIK disableWalkIK recordDemo aviGame",
     "r"},
    {Scope::frame, in::all - in::quake4, "triggerSmokeParticle melee attack_begin attack_end", "r"},
    {Scope::frame, in::doom_games, "muzzle_flash create_missile launch_missile fire_missile_at_target", "Jr"},
    {Scope::frame, in::doom_games, "launch_projectile trigger_fx start_emitter stop_emitter", "Wr"},
    {Scope::frame, in::quake4,
     "eventArgs muzzle_flash enableBlinking disableBlinking enableAutoBlink disableAutoBlink ai_enablePain "
     "ai_disablePain ai_enableDamage ai_disableDamage ai_lockEnemyOrigin ai_attack ai_attack_melee guievent "
     "speak speak_random attachment_hide attachment_show",
     "r"},
    {Scope::frame, in::darkmod,
     "muzzle_flash create_missile create_missile_from_def launch_missile fire_missile_at_target setRate "
     "reattach attach destroy drop putdown pickup activate_at_joint activate_near pause melee_hold "
     "melee_attack_start melee_attack_stop melee_knockout melee_parry_start melee_parry_stop set_combat_flag "
     "clear_combat_flag",
     "r"},
    {Scope::frame, in::prey,
     "muzzle_flash create_missile launch_missile fire_missile_at_target stopSnd stopSnd_voice stopSnd_voice2 "
     "stopSnd_body stopSnd_body2 stopSnd_body3 stopSnd_weapon stopSnd_item event_args launch_altMissile "
     "launch_missile_bonedir leftfootprint rightfootprint mood kick_obstacle trigger_anim_ent set_key",
     "r"},
});

using RowsByWord = std::unordered_map<std::string_view, std::vector<const Keywords*>>;

RowsByWord rows_by_word() {
    RowsByWord rows;
    for (const std::span<const Keywords> table :
         std::array<std::span<const Keywords>, 4>{material_words, stage_words, sound_words, model_words}) {
        for (const Keywords& row : table) {
            for (const std::string_view word : split_words(row.words)) rows[word].push_back(&row);
        }
    }
    return rows;
}

}  // namespace

std::span<const Keywords* const> rows_with(std::string_view word) {
    static const RowsByWord rows = rows_by_word();
    const auto found = rows.find(word);
    return found == rows.end() ? std::span<const Keywords* const>() : std::span(found->second);
}

const Keywords* find_keyword(Scope scope, std::string_view word, Dialect dialect) {
    for (const Keywords* row : rows_with(word)) {
        if (row->scope == scope && row->dialects.has(dialect)) return row;
    }
    return nullptr;
}

DialectSet dialects_knowing(Scope scope, std::string_view word) {
    DialectSet knowing;
    for (const Keywords* row : rows_with(word)) {
        if (row->scope == scope) knowing = knowing | row->dialects;
    }
    return knowing;
}

bool is_listed(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word, 1); !word.empty() && at != std::string_view::npos;
         at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list.find(' ', at) == at + word.size()) return true;
    }
    return false;
}

}  // namespace urtext::idtech4
