#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/predictor.h"

#include <array>

namespace coppice {

inline constexpr std::array<std::string_view, 3> estimateNames{"frequencies", "laplace", "majority"};

/// Writes a predictor among the fields of a node or a rule.
void addPredictor(Json &json, const Predictor &predictor);
Predictor predictorIn(const Json &json, const Schema &schema);

std::vector<double> weightsIn(const Json &json, std::size_t count);

} // namespace coppice
