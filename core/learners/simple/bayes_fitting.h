#pragma once

#include "core/model/bayes.h"

namespace coppice {

/// How naive Bayes takes a numeric column.
enum class NumberModel : std::uint8_t { Normal, Kernels, Ranges };

/// A column that is the same for every class, for want of two values or of a cut, is left out. Every row must
/// have a class.
Bayes fitBayes(const Dataset &data, RowSpan rows, NumberModel numbers, const Task &task);

/// The weight of the rows that naive Bayes on ranges gets wrong in 5 folds. The ranges are those of all the
/// rows.
double crossValidatedBayesErrors(const Dataset &data, Selection rows, const Task &task);

} // namespace coppice
