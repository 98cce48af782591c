#pragma once

#include "core/data/roc_area.h"

#include <cmath>

namespace coppice {

/// The weight of the rows whose scores reach a threshold.
struct ThresholdPoint {
    double threshold = HUGE_VAL;
    double positives = 0;
    double negatives = 0;
    double lowestScore = HUGE_VAL;
};

/// From no row to all of them, with a point for each different score. Each threshold lies midway to the next
/// score below.
std::vector<ThresholdPoint> thresholdCurve(std::vector<ScoredRow> rows);

/// The point at which the missed positives, at `missCost` each, and the false alarms, at 1, cost least; of
/// equals, the nearest to a half.
const ThresholdPoint &cheapestPoint(std::span<const ThresholdPoint> curve, double missCost);
double costAt(std::span<const ThresholdPoint> curve, const ThresholdPoint &point, double missCost);

} // namespace coppice
