#pragma once

#include "core/model/condition.h"
#include "core/model/tree.h"

#include <string>

namespace coppice {

/// `<=` and `!=` for text that is typed and parsed, or `≤` and `≠` for the eye.
enum class Symbols : std::uint8_t { Ascii, Typeset };

/// With as few digits as keep the neighbouring values on their own sides, but at least six.
std::string thresholdText(const Threshold &threshold, TiesGo ties, const Attribute &attribute);

/// The condition without its column, for a branch: "sunny", "≤ 75", "missing".
std::string branchText(const Condition &condition, const Schema &schema);

/// "outlook = sunny", "humidity ≤ 75", "age is missing".
std::string conditionText(const Condition &condition, const Schema &schema, Symbols symbols);

/// The class or the number that a node predicts; "?" if it gives no answer.
std::string predictionText(const Tree &tree, NodeIndex node, const Schema &schema);

/// The conditions that a row meets on its way down, as far as a leaf or a test that divides it.
std::string pathText(const Tree &tree, const Dataset &data, RowIndex row);

/// A weight of rows, with two decimals if it is not whole.
std::string weightText(double weight);

} // namespace coppice
