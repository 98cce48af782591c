#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/formula.h"

namespace coppice {

Json sumToJson(const LinearSum &sum);
LinearSum sumFromJson(const Json &json, const Schema &schema);

Json bayesToJson(const Bayes &bayes);
Bayes bayesFromJson(const Json &json, const Schema &schema);

/// Writes a formula, if there is one, among the fields of a node or a rule.
void addFormula(Json &json, const Shared<LeafModel> &formula);
Shared<LeafModel> formulaIn(const Json &json, const Schema &schema);

Json thresholdsToJson(std::span<const Threshold> thresholds);
std::vector<Threshold> thresholdsFromJson(const Json &json);

} // namespace coppice
