#pragma once

#include <span>
#include <string>
#include <vector>

namespace coppice {

// The values of options that have a grammar of their own. Each reader throws an Error that says what is
// wrong.

/// "age=2; income=0.5" as a weight for each of the names; 1 for those that it leaves out.
std::vector<double> readColumnWeights(std::string_view text, std::span<const std::string> names);
std::string columnWeightsText(std::span<const double> weights, std::span<const std::string> names);

/// "[0 1; 5 0]", with a line for each actual class. Without any text, every mistake costs 1.
std::vector<double> readCosts(std::string_view text, std::size_t classes);
std::string costsText(std::span<const double> costs, std::size_t classes);

} // namespace coppice
