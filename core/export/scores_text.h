#pragma once

#include "core/data/schema.h"
#include "core/evaluation/scores.h"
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
std::vector<Figure> headlineFigures(const Scores &scores);

/// A header, a row for each class with its precision, recall and F, and their weighted averages.
std::vector<TextRow> figuresByClass(const Scores &scores, const Attribute &classAttribute);

/// All of the above and the confusion matrix.
std::string scoresText(const Scores &scores, const Attribute &classAttribute);

/// "96.0 %", or "?" for a missing share.
std::string percentText(double share, int decimals = 1);

} // namespace coppice
