// Small XNA files that both the tests and the fuzz targets start from.
#pragma once

#include <string>
#include <vector>

#include "support/xnb_builder.hpp"

namespace urtext::testing {

/// An XNB of each built-in type that has a reader of its own.
std::vector<std::string> sample_assets();

std::string reflective_reader(const std::string& type);

/// A model with two bones and one clip, whose tag has the Skinned Model sample's types in that namespace.
/// `with_readers` stores them as the sample's own readers did before XNA 3.1.
std::string skinned_model_xnb(const std::string& space = "SkinnedModel", bool with_readers = false);

/// Of XNA 3.1: one triangle that starts at byte 4 of its buffer, with positions and the colour R, G, B, A =
/// 3, 2, 1, 4.
std::string old_model_xnb(char platform = 'w');

/// It has the technique Draw, whose pass P0 has the pixel shader "void main() {}", and the parameters
/// float2 Size = {1, 2}, int Counts[2] = {3, 4} and a Texture2D named Skin.
std::string monogame_effect(int version, int profile = 0);

/// The cue "one" plays wave 1 of the bank "Bank". The cue "many" chooses between wave 0 and a sound whose
/// track has an event of each kind, which play waves 2, 1, 3, 4, 5 and 2.
std::string sound_bank();
/// "Bank", with that many waves of the format whose tag is given, each with the samples "abcd".
std::string wave_bank(std::uint32_t count, std::uint32_t tag = 0);

}  // namespace urtext::testing
