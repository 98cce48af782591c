#pragma once

#include "core/learners/learner.h"
#include "core/model/body.h"

#include <memory>

namespace coppice {

/// One of the models that an ensemble is made of in the end, as if it stood alone; or a model that has none.
struct ModelPart {
    std::shared_ptr<const Model> model;
    LearnerSpec spec;
    std::shared_ptr<const TrainingTable> table;
    std::string role; ///< "its vote is 1.2", "yes against the rest"; empty if it is like any other.
    bool hasOwnClasses = false;
};

std::size_t partCountOf(const Body &body);

/// For a model that `spec` learned from its training table. Parts count from 0, depth first.
ModelPart partAt(ModelPart whole, std::size_t part, const Task &task = {});

} // namespace coppice
