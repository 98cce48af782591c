#pragma once

#include "core/data/threshold_curve.h"
#include "core/evaluation/evaluation.h"
#include "core/support/chart.h"

namespace coppice {

// What the test rows' own predictions show.

/// Works out each class's area under its ROC curve, if the probabilities were kept.
void addAreasUnderRoc(Evaluation &evaluation, const Task &task = {});

/// Their mean by the classes' weights; missing if there are none.
double meanAreaUnderRoc(const Evaluation &evaluation);

/// The test rows that have a class, by their probability for this one.
std::vector<ScoredRow> scoredRows(const Evaluation &evaluation, LabelIndex label);

enum class CurveKind : std::uint8_t { Roc, PrecisionRecall, Lift, Cost };

/// One class against the rest. `missCost` is in false alarms.
Chart chartOf(CurveKind kind, std::span<const ThresholdPoint> curve, LabelIndex label, double missCost);
/// Where one point of the curve lies on that chart.
Chart::Point placeOn(CurveKind kind, std::span<const ThresholdPoint> curve, const ThresholdPoint &point,
                     double missCost);

/// The share of the class among the rows that were given each tenth of probability.
Chart calibrationChart(std::span<const ScoredRow> rows, LabelIndex label);

/// For a numeric class: predicted against actual, or the misses against predicted. Of many rows, a few
/// thousand.
Chart predictionChart(const Evaluation &evaluation);
Chart residualChart(const Evaluation &evaluation);

} // namespace coppice
