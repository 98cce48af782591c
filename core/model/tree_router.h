#pragma once

#include "core/model/tree.h"

namespace coppice {

/// A tree's plain tests in a few bytes each, to take many rows down it a level at a time. Their steps do not
/// depend on each other, so the processor works on several at once.
class TreeRouter {
public:
    TreeRouter(const Tree &tree, const Schema &schema);

    /// For each row, its leaf, or else the node at which a missing value or an unusual test leaves it to the
    /// Tree.
    std::vector<NodeIndex> route(const Dataset &data, RowSpan rows) const;

private:
    /// A row's way on is the first, plus its label, or plus 1 if its number is above the cut.
    struct Step {
        double cut = 0;
        std::uint32_t firstWay = 0;
        std::uint16_t labels = 0; ///< 0 for a number.
        std::uint16_t slot = 0;   ///< Among the columns.
    };

    bool addStep(const Node &node, const Schema &schema, Step &step);

    std::vector<ColumnIndex> m_columns;
    std::vector<Step> m_steps;     ///< Node by node.
    std::vector<NodeIndex> m_ways; ///< With `isEnd` set if the node that they lead to has no step.
    NodeIndex m_start = Tree::root;
};

} // namespace coppice
