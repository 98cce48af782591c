#pragma once

#include "core/data/schema.h"
#include "core/evaluation/evaluation.h"
#include "core/export/text_table.h"

namespace coppice {

/// One headline figure, worded for the window and the command line alike.
struct Figure {
    std::string name;
    std::string value;
    std::string detail;
    std::string help;
};

/// The first is the one to judge by: accuracy, or for a numeric class the root mean squared error.
std::vector<Figure> headlineFigures(const Evaluation &evaluation);

/// A header, a row for each of the first classes with its precision, recall and F, and the weighted averages
/// of all.
std::vector<TextRow> figuresByClass(const Scores &scores, const Attribute &classAttribute,
                                    std::size_t mostClasses);

/// All of the above and the confusion matrix.
std::string evaluationText(const Evaluation &evaluation);

/// "96.0 %", or "?" for a missing share.
std::string percentText(double share, int decimals = 1);

} // namespace coppice
