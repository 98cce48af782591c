#pragma once

#include "core/data/schema.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace coppice {

/// The share of errors, or for a numeric class the root mean squared error.
class ErrorTally {
public:
    explicit ErrorTally(const Schema &schema) : m_isNominal(schema.hasNominalClass()) {}

    void add(double predicted, double actual, double weight)
    {
        const long double miss = m_isNominal ? static_cast<long double>(predicted != actual)
                                             : static_cast<long double>(predicted) - actual;
        if (std::isnan(miss))
            return;
        m_squares += weight * miss * miss;
        m_weight += weight;
    }

    bool isEmpty() const { return m_weight <= 0; }
    double error() const
    {
        const long double mean = isEmpty() ? 0 : m_squares / m_weight;
        return static_cast<double>(
            std::min<long double>(m_isNominal ? mean : std::sqrt(mean), std::numeric_limits<double>::max()));
    }

private:
    bool m_isNominal;
    long double m_squares = 0;
    double m_weight = 0;
};

} // namespace coppice
