#pragma once

#include "core/export/text_table.h"
#include "core/model/body.h"

namespace coppice {

/// How a model comes to its answer for one row, for the window, the steps and the command line alike.
struct Explanation {
    double prediction = missingValue;
    std::vector<double> answer;
    std::string text;
    std::vector<TextRow> table; ///< The arithmetic, with its heading first; or nothing.
    std::vector<NodeIndex>
        nodes;            ///< Ascending: those that it reaches in a tree, or in an alternating tree's shape.
    Selection neighbours; ///< Rows of the training table, nearest first, each with its vote as its weight.
};

/// The row, and then its neighbours and a few more, each with its distance and its values.
std::vector<TextRow> neighbourTable(const Neighbours &model, const Dataset &data, RowIndex row);

/// The table is as the model's filters leave it.
Explanation explain(const Body &body, const Dataset &data, RowIndex row, const Task &task = {});

} // namespace coppice
