#include "core/learners/trees/pessimistic_error.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>

namespace coppice {

PessimisticError::PessimisticError(double confidence)
    : m_confidence(confidence), m_z(quantile(complement(boost::math::normal(), confidence)))
{
}

double PessimisticError::extraErrors(double weight, double errors) const
{
    if (m_confidence > 0.5)
        return 0;
    const auto byNormalCurve = [this, n = weight](double e) {
        if (e + 0.5 >= n)
            return std::max(n - e, 0.0);
        const double q = (e + 0.5) / n;
        const double z2 = m_z * m_z;
        return n * (q + z2 / (2 * n) + m_z * std::sqrt(q / n - q * q / n + z2 / (4 * n * n))) / (1 + z2 / n) -
               e;
    };
    if (errors >= 1)
        return byNormalCurve(errors);
    const double withoutErrors = weight * (1 - std::pow(m_confidence, 1 / weight));
    return errors <= 0 ? withoutErrors : withoutErrors + errors * (byNormalCurve(1) - withoutErrors);
}

double PessimisticError::ofLeaf(std::span<const double> classWeights) const
{
    double weight = 0;
    double largest = 0;
    for (const double classWeight : classWeights) {
        weight += classWeight;
        largest = std::max(largest, classWeight);
    }
    return weight < 1e-6 ? 0 : weight - largest + extraErrors(weight, weight - largest);
}

} // namespace coppice
