#include "core/data/threshold_curve.h"

#include <algorithm>
#include <numeric>

namespace coppice {

std::vector<ThresholdPoint> thresholdCurve(std::vector<ScoredRow> rows)
{
    sortByScore(rows);
    std::ranges::reverse(rows);
    std::vector<ThresholdPoint> curve{{.threshold = rows.empty() || rows.front().score >= 1
                                                        ? 1.001
                                                        : std::midpoint(rows.front().score, 1.0)}};
    for (auto row = rows.begin(); row != rows.end();) {
        ThresholdPoint point = curve.back();
        const double score = point.lowestScore = row->score;
        for (; row != rows.end() && row->score == score; ++row)
            (row->isPositive ? point.positives : point.negatives) += row->weight;
        point.threshold = std::midpoint(score, row == rows.end() ? 0 : row->score);
        curve.push_back(point);
    }
    return curve;
}

double costAt(std::span<const ThresholdPoint> curve, const ThresholdPoint &point, double missCost)
{
    return missCost * (curve.back().positives - point.positives) + point.negatives;
}

const ThresholdPoint &cheapestPoint(std::span<const ThresholdPoint> curve, double missCost)
{
    return *std::ranges::min_element(curve, {}, [&](const ThresholdPoint &point) {
        return std::pair(costAt(curve, point, missCost), std::abs(point.threshold - 0.5));
    });
}

} // namespace coppice
