#pragma once

#include "core/learners/rules/rule_draft.h"

namespace coppice {

struct ListPruning {
    RowSpan rows;
    LabelIndex defaultClass = 0;
    /// Whether rules may also lose their last terms, and the simpler list wins a tie. Otherwise a rule only
    /// goes if that makes fewer errors.
    bool simplifies = false;
    std::string_view rowsName;
};

/// Prunes a finished decision list by its errors on some rows, from the last rule up, until nothing changes.
/// Each rule must have a conclusion.
void pruneList(RuleDraft &draft, const ListPruning &pruning, const Task &task);

} // namespace coppice
