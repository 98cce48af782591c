#pragma once

#include "core/evaluation/evaluation.h"
#include "core/learners/option_grid.h"
#include "core/support/chart.h"

namespace coppice {

// Curves for which the learner is run again and again, on the folds of a plan that deals some.

/// The headline figure as the training rows grow from a tenth to all.
Chart learningCurve(const Dataset &data, const LearnerSpec &spec, const TestPlan &plan,
                    const Task &task = {});

/// The same for each value of an option.
Chart optionCurve(const Dataset &data, const LearnerSpec &spec, const OptionGrid &grid, const TestPlan &plan,
                  const Task &task = {});

/// The headline figure as a chart shows it, with its interval.
Chart::Point pointOf(double x, const Evaluation &evaluation);
std::string headlineLabel(const Schema &schema);

} // namespace coppice
