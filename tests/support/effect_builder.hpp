// Writes compiled effects and the shaders in them.
#pragma once

#include <string>
#include <vector>

#include "urtext/xna/effect.hpp"

namespace urtext::testing {

struct BuiltState;

struct BuiltValue {
    xna::ValueType type;
    std::vector<std::uint32_t> words = {};
    std::vector<BuiltState> sampler;
    std::vector<BuiltValue> annotations;
};

struct BuiltRecord {
    std::uint32_t number = 0;  ///< A bound record's kind, or a plain record's object.
    std::string bytes;
};

struct BuiltState {
    std::uint32_t id = 0;
    BuiltValue value;
    std::vector<BuiltRecord> records = {};
    std::uint32_t index = 0;
};

struct BuiltPass {
    std::string name;
    std::vector<BuiltState> states;
};

struct BuiltEffect {
    std::vector<BuiltValue> parameters;
    std::vector<std::pair<std::string, std::vector<BuiltPass>>> techniques;
    std::vector<BuiltRecord> plain_records = {};
    std::uint32_t object_count = 8;
    bool has_xna_header = true;
    bool is_big_endian = false;
};

std::string build_effect(const BuiltEffect& effect);

BuiltValue floats_value(std::string name, std::int32_t rows, std::int32_t columns,
                        const std::vector<float>& numbers);
BuiltValue integer_value(std::uint32_t number);
BuiltValue object_value(xna::ParameterType type, std::string name = {}, std::uint32_t object = 0);

/// Comments for a shader.
std::string constant_table(const std::vector<xna::ShaderConstant>& constants);
std::string shader_comment(std::string_view tag, std::string content);
/// An expression, or what a PRES comment holds.
std::string build_preshader(const xna::Preshader& preshader);

/// It has one of each thing: arrays, a structure, annotations, each kind of record, repeated records,
/// `texcrd`, and the states 146, 147, 160 and 178.
BuiltEffect sample_effect();

}  // namespace urtext::testing
