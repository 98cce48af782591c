#pragma once

#include "core/data/row_set.h"
#include "core/model/rule_set.h"

namespace coppice {

/// A list of rules that widens its rules only if that costs no more training errors than it can afford. It
/// judges just the rows that a change touches. Rules keep their positions until the end.
class RuleTrial {
public:
    /// The class must be nominal, and every row must have one. `tolerance` is for all the changes together.
    RuleTrial(RuleList list, const Dataset &data, RowSpan rows, double tolerance, Task task);

    const RuleList &list() const { return m_list; }
    RuleIndex parentOf(RuleIndex rule) const { return m_parents[rule]; }

    /// Neither switched off nor absorbed.
    bool isLive(RuleIndex rule) const { return m_list.rules[rule].enabled && !m_isGone[rule]; }
    bool hasExceptions(RuleIndex rule) const
    {
        return rule + 1 < m_parents.size() && m_parents[rule + 1] == rule;
    }

    /// Gives a rule wider terms, which also cover all that the absorbed rules do, and removes those.
    bool tryWidening(RuleIndex rule, Terms terms, std::span<const RuleIndex> absorbed = {});

    /// The rules that meet some row which this one meets: any that subsumes it is among them.
    std::vector<RuleIndex> companionsOf(RuleIndex rule) const;

    RuleList finish() &&;

private:
    double errorOn(RowIndex row, std::span<const Firing> met);

    RuleList m_list;
    const Dataset &m_data;
    RowWeights m_weights;
    double m_tolerance;
    Task m_task;
    std::vector<RuleIndex> m_parents;
    std::vector<bool> m_isGone;
    Selection m_rows; ///< Each once and of weight 1, so that a covered row's weight is its share.
    std::vector<std::vector<Firing>>
        m_met; ///< For each row of the table, the rules whose own terms it meets.
    std::vector<double> m_errors;
    Ruling m_ruling;
    std::vector<double> m_answer;
};

} // namespace coppice
