#pragma once

#include "core/model/body.h"
#include "core/support/chart.h"

namespace coppice {

/// What one column says in each class: the shares of its values, or its curves. A known cell is pointed out.
Chart evidenceChart(const Bayes &bayes, const Evidence &evidence, const Schema &schema, double cell,
                    const Task &task = {});

/// The errors by which the number of neighbours was chosen.
Chart neighbourCountChart(const KeptRows &kept, const Schema &schema);

} // namespace coppice
