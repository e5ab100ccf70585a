// The kinds of subject. Each throws a Failure.
#pragma once

#include "urtext/draw/subject.hpp"

namespace urtext::draw {

std::unique_ptr<Subject> load_xna_model(const Context& context, const Target& target,
                                        const SubjectOptions& options);

}  // namespace urtext::draw
