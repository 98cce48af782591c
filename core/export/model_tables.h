#pragma once

#include "core/export/text_table.h"
#include "core/model/body.h"
#include "core/model/formula.h"
#include "core/model/model.h"

namespace coppice {

// Tables, each with its heading first, for the window and the command line alike.

/// A linear or logistic model's coefficients, or naive Bayes's counts and curves.
std::vector<TextRow> formulaTable(const LeafModel &formula, const Schema &schema);

/// One column's part of that: each value's count and share, or each class's mean and deviation.
std::vector<TextRow> evidenceTable(const Bayes &bayes, const Evidence &evidence, const Schema &schema);

/// Those that are tested, the most important first. Empty if there is no split.
std::vector<TextRow> importanceTable(const Body &body, const Schema &schema);

/// A line for each leaf, in preorder: its way, its answer, its rows and how well it fits them.
std::vector<TextRow> leafTable(const Tree &tree, const Schema &schema, const Task &task = {});

/// "3/12", or "2.5/11"
std::string fractionText(const Fraction &fraction);

/// How the model comes to its answers, in a sentence or two.
std::string describe(const Ensemble &ensemble, const Schema &schema);
std::string describe(const Neighbours &neighbours);
std::string describe(const Bayes &bayes);
std::string describe(const AlternatingTree &tree, const Schema &schema);

} // namespace coppice
