#pragma once

#include <span>

namespace coppice {

/// C4.5's estimate of a leaf's errors on new rows: the upper limit of a confidence interval round its
/// training errors, with a continuity correction.
class PessimisticError {
public:
    explicit PessimisticError(double confidence);

    /// What is added to `errors` among `weight` rows. Nothing is added for a confidence above a half.
    double extraErrors(double weight, double errors) const;

    double confidence() const { return m_confidence; }

    /// For a leaf with these class weights.
    double ofLeaf(std::span<const double> classWeights) const;

private:
    double m_confidence;
    double m_z;
};

} // namespace coppice
