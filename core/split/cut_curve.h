#pragma once

#include "core/split/split_search.h"

#include <map>

namespace coppice {

/// How a numeric column's score depends on where it is cut.
struct CutCurve {
    struct Point {
        double threshold;
        double score;
    };
    struct Value {
        double value = 0;
        std::map<LabelIndex, double> classes;
        bool isLastBelow = false;
    };

    Measure measure = Measure::InformationGain;
    std::vector<Point> points; ///< At most a few hundred, evenly spread, with the chosen one.
    Point chosen{};

    /// The sorted values on both sides of the chosen cut.
    std::vector<Value> nearCut;
    bool hasLowerValues = false;
    bool hasHigherValues = false;
};

/// Scores every cut, even those that the rules forbid. The candidate must have a split.
CutCurve curveOfCuts(const NodeRows &node, const Candidate &candidate, const SearchRules &rules);

} // namespace coppice
