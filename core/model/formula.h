#pragma once

#include "core/model/bayes.h"
#include "core/model/linear_sum.h"
#include "core/support/shared.h"

namespace coppice {

/// A score for each class; the probabilities are their softmax.
struct Logistic {
    std::vector<LinearSum> scores;
    bool operator==(const Logistic &) const = default;
};

/// A model of its own in a leaf or a rule, which answers by the row's values and not by the counts there.
using LeafModel = std::variant<LinearSum, Logistic, Bayes>;

/// Adds `share` of its answer for the row.
void addAnswer(const LeafModel &formula, const Dataset &data, RowIndex row, double share,
               std::span<double> answer);

std::vector<ColumnIndex> columnsOf(const LeafModel &formula);

} // namespace coppice
