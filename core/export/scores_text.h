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

/// The first is the one to judge by: accuracy, or for a numeric class the root mean squared error. The second
/// is ZeroR's.
std::vector<Figure> headlineFigures(const Evaluation &evaluation);

/// A header, a row for each of the first classes with its precision, recall, F and AUC, and the weighted
/// averages of all.
std::vector<TextRow> figuresByClass(const Evaluation &evaluation, std::size_t mostClasses);

/// A heading of the predicted classes, and a line for each actual one.
std::vector<TextRow> confusionTable(const Evaluation &evaluation);

/// An accuracy or a root mean squared error, as these scores have the one or the other.
std::string headlineText(double figure, const Scores &scores);

/// "93.1 % to 98.9 %"; empty if there is too little to go on.
std::string intervalText(const Evaluation &evaluation);

/// "?" for a missing figure.
std::string fixedText(double value, int decimals);

/// All of the above and the confusion matrix.
std::string evaluationText(const Evaluation &evaluation);

} // namespace coppice
