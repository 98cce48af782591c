#include "core/model/condition.h"

#include "core/support/overloaded.h"

#include <algorithm>
#include <numeric>

namespace coppice {

Threshold thresholdBetween(double below, double above, TiesGo ties)
{
    double value = std::midpoint(below, above);
    if (ties == TiesGo::Below && value >= above)
        value = below;
    if (ties == TiesGo::Above && value <= below)
        value = above;
    return {value, below, above};
}

Truth Condition::holdsFor(double cell) const
{
    if (isMissing(cell) && !std::holds_alternative<IsMissing>(test))
        return Truth::Unknown;
    const bool passes =
        std::visit(Overloaded{
                       [cell](const InRange &range) { return !range.isBelow(cell) && !range.isAbove(cell); },
                       [cell](const AmongLabels &set) {
                           return std::ranges::binary_search(set.labels, static_cast<LabelIndex>(cell));
                       },
                       [cell](const IsMissing &) { return isMissing(cell); },
                   },
                   test);
    return passes != negated ? Truth::True : Truth::False;
}

} // namespace coppice
