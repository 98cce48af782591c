#pragma once

#include "core/io/project.h"

// Nonsense that a parser lets through does its harm later, so these do what the programs would do next.

namespace coppice::fuzzing {

void use(const Dataset &data);
void use(const Model &model);
void use(const Project &project);
void use(const LearnerSpec &spec);

/// An Error ends this one step, which is a proper answer to a strange input.
template <class Step>
void unlessRefused(Step step)
{
    try {
        step();
    } catch (const Error &) { // NOLINT(bugprone-empty-catch)
    }
}

} // namespace coppice::fuzzing
