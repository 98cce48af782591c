#pragma once

#include "core/model/rule_set.h"
#include "core/options/settings.h"

#include <algorithm>

namespace coppice {

// Options that several learners have. Where Weka's flag differs between them, each gives its own.

/// One of an option's choices, as the enumerator in the same position.
template <class Enum>
Enum choiceAs(const Settings &settings, const Option &option)
{
    return static_cast<Enum>(std::ranges::find(option.choices, settings.choice(option)) -
                             option.choices.begin());
}

inline std::size_t countOf(const Settings &settings, const Option &option)
{
    return static_cast<std::size_t>(settings.whole(option));
}

Option pruningFoldsOption(const std::string &flag, const std::string &onlyWith = {});
Option dealingSeedOption(const std::string &flag, const std::string &onlyWith = {});
/// For a learner that draws rows or attributes at random.
Option chanceSeedOption();
Option mostDepthOption(const std::string &flag);
Option leastVarianceOption();
Option unprunedOption(const std::string &flag);
Option innerLearnerOption(const std::string &usual);
Option growthMeasureOption(const std::string &usual);
Option drawingOption();
Option mOption();
Option unequalOption();

/// For unordered rules.
Option conflictOption(Conflict usual, const std::string &onlyWith = {});
Option unmatchedOption(const std::string &onlyWith = {});

/// C4.5's, for the learners that split as it does.
Option confidenceOption(std::vector<std::string> notWith = {});
Option leastRowsOption();
Option binarySplitsOption();
Option noCutChargeOption();
Option midpointsOption();

} // namespace coppice
