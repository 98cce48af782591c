#pragma once

#include "core/model/linear_sum.h"
#include "core/model/predictor.h"
#include "core/support/task.h"

namespace coppice {

/// Least squares on those of the features that are worth their place by Akaike's criterion.
struct Regression {
    LinearSum sum;
    double error = 0; ///< The root of the mean squared error on the rows.
};

/// `spread` is that of the rows' numeric class.
Regression regress(const Dataset &data, RowSpan rows, const Constant &spread,
                   std::span<const Feature> features, const Task &task);

} // namespace coppice
