#pragma once

#include "core/data/java_random.h"
#include "core/split/split_search.h"

#include <optional>

namespace coppice {

/// How a plane is moved to where it parts the classes.
enum class PlaneMethod : std::uint8_t {
    Perturbation, ///< One coefficient at a time, with random jumps when none helps (Murthy, Kasif and
                  ///< Salzberg 1994).
    Gradient, ///< Down the gradient of the entropy of a blurred plane, which is made ever sharper (Cios and
              ///< Liu 1992).
};

struct PlaneRules {
    PlaneMethod method = PlaneMethod::Perturbation;
    std::size_t restarts = 0;
    std::int64_t seed = 1;
};

/// The best test of a sum of numeric columns, if one is found. It is charged for its terms. `cuts` are the
/// node's candidates, from the best of which it starts.
std::optional<Candidate> bestPlane(const NodeRows &node, std::span<const Candidate> cuts,
                                   const SearchRules &rules, const PlaneRules &planeRules, const Task &task);

} // namespace coppice
