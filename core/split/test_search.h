#pragma once

#include "core/model/rule.h"
#include "core/split/rule_measures.h"

namespace coppice {

/// One test that a rule could gain. It is small and cheap; TestSearch::termOf gives the condition.
struct RankedTest {
    enum class Form : std::uint8_t { Equal, Unequal, Below, Above };

    ColumnIndex column = 0;
    Form form = Form::Equal;
    Code below = missingCode; ///< The values on both sides of the cut; or the one label, in both.
    Code above = missingCode;
    Merit merit;
    Coverage coverage;
    LabelIndex label = 0; ///< The class of the positive rows.
};

/// The one search for a rule's next test. It reads the same value orders as the split search, but weighs
/// only the rows that pass, where a split weighs every branch. Among equal tests the first column and the
/// lowest value come first. A missing value passes none.
class TestSearch {
public:
    /// For a rule that begins on these rows, which must all have a class. The rules must outlive it.
    TestSearch(const Dataset &data, const TestRules &rules, RowSpan rows);

    /// Goes on with the rows that the rule now covers.
    void moveTo(RowSpan rows);

    Coverage coverage() const;

    /// No test could tell the rows apart any better.
    bool isSettled() const;
    double scoreToBeat() const { return scorer().scoreToBeat(); }

    /// Up to `count` tests that score above the bar, best first, for a rule that has these terms.
    std::vector<RankedTest> best(std::span<const Term> terms, std::size_t count, double bar,
                                 const Task &task = {}) const;

    /// The same among one column's tests.
    std::vector<RankedTest> bestOn(ColumnIndex column, std::size_t count) const;

    /// The columns that a rule with these terms may still test.
    std::vector<ColumnIndex> openColumns(std::span<const Term> terms) const;

    Term termOf(const RankedTest &test) const;

private:
    RuleScorer scorer() const { return {m_rules, m_node, m_start, m_startWeight}; }

    const Dataset &m_data;
    const TestRules &m_rules;
    std::vector<ColumnIndex> m_columns;
    Predictor m_start;
    double m_startWeight;
    NodeRows m_node;
};

} // namespace coppice
