#pragma once

#include "core/model/body.h"

namespace coppice {

/// For each column, its share of the impurity that the splits on it remove from the training rows: entropy,
/// or variance. A test of several columns gives each an equal part, and an ensemble adds up its trees by
/// their weights. Empty if the model has no split.
std::vector<double> importanceOf(const Body &body, const Schema &schema);

} // namespace coppice
