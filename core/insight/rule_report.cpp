#include "core/insight/rule_report.h"

#include "core/model/tree_rules.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace coppice {
namespace {

RuleSet rulesIn(const Model &model, const Task &task)
{
    if (model.associations())
        return premisesOf(*model.associations());
    return rulesOf(model.body(), task);
}

/// Looks at one rule, row by row.
class RuleExaminer {
public:
    RuleExaminer(const RulesOnRows &shown, RuleIndex rule)
        : m_shown(shown),
          m_list(shown.rules.parts()),
          m_index(rule),
          m_end(endOfExceptions(m_list.rules, rule)),
          m_rule(m_list[rule]),
          m_found(shown.model->associations()),
          m_isNumeric(m_found == nullptr && !shown.data.schema().hasNominalClass()),
          m_sums(m_rule.terms.size() + 1)
    {
        if (m_found)
            m_consequent.terms = m_found->termsOf(m_found->rules[rule].consequent);
        for (RuleIndex above = shown.rules.parentOf(rule); above != noRule;
             above = shown.rules.parentOf(above))
            m_ancestors.insert(above);
    }

    /// Only a row that fails at most one term can matter.
    bool isNear(RowIndex row) const
    {
        int failed = 0;
        for (auto term = m_rule.terms.begin(); term != m_rule.terms.end() && failed < 2; ++term)
            failed += shareOf(*term, row) == 0 ? 1 : 0;
        return failed < 2;
    }

    void add(const WeightedRow &row, const Ruling &ruling)
    {
        for (const Firing &owner : ownersOf(ruling, m_list))
            if (owner.rule == m_index)
                m_report.own.push_back({row.row, row.weight * owner.share});
        if (const auto own = std::ranges::find(ruling.fired, m_index, &Firing::rule);
            own != ruling.fired.end()) {
            m_report.covered.push_back({row.row, row.weight * own->share});
            for (const Firing &other : ruling.fired)
                if ((other.rule < m_index || other.rule >= m_end) && !m_ancestors.contains(other.rule))
                    m_shared[other.rule] += row.weight * own->share * other.share;
        }
        if (!getsToRule(ruling) || meetsException(row.row))
            return;
        const double miss = missOn(row.row);
        for (std::size_t left = 0; left < m_sums.size(); ++left) {
            double weight = row.weight;
            for (std::size_t term = 0; term < m_rule.terms.size() && weight > 0; ++term)
                weight *= term == left ? 1 : shareOf(m_rule.terms[term], row.row);
            m_sums[left].weight += weight;
            m_sums[left].squares += static_cast<long double>(weight) * miss * miss;
        }
    }

    RuleReport finish() &&
    {
        for (const Sums &sums : m_sums) {
            const long double mean = sums.weight > 0 ? sums.squares / sums.weight : missingValue;
            m_report.withoutTerm.push_back(
                {sums.weight, static_cast<double>(m_isNumeric ? std::sqrt(mean) : 1 - mean)});
        }
        m_report.whole = m_report.withoutTerm.back();
        m_report.withoutTerm.pop_back();
        const double usualMiss = m_isNumeric ? m_report.whole.quality : 0;
        std::ranges::copy_if(m_report.own, std::back_inserter(m_report.wrong),
                             [&](const WeightedRow &row) { return std::abs(missOn(row.row)) > usualMiss; });
        for (const auto &[rule, weight] : m_shared)
            m_report.overlaps.push_back({rule, weight, conflictsWith(rule)});
        std::ranges::stable_sort(m_report.overlaps, std::greater(), [](const Overlap &overlap) {
            return std::pair(overlap.conflicts, overlap.weight);
        });
        return std::move(m_report);
    }

private:
    struct Sums {
        double weight = 0;
        long double squares = 0;
    };

    double shareOf(const Term &term, RowIndex row) const { return term.shareOf(m_shown.data, row); }

    double missOn(RowIndex row) const
    {
        if (m_found)
            return 1 - m_consequent.shareOf(m_shown.data, row);
        const double miss = m_shown.data.classColumn()[row] - m_rule.prediction();
        return m_isNumeric ? miss : static_cast<double>(miss != 0);
    }

    bool meetsException(RowIndex row) const
    {
        for (RuleIndex exception = m_index + 1; exception < m_end;
             exception = endOfExceptions(m_list.rules, exception))
            if (m_list[exception].enabled && m_list[exception].shareOf(m_shown.data, row) == 1)
                return true;
        return false;
    }

    bool getsToRule(const Ruling &ruling) const
    {
        if (m_index == m_list.otherwiseIndex())
            return ruling.fired.empty();
        std::size_t ancestorsMet = 0;
        for (const Firing &firing : ruling.fired) {
            const RuleIndex parent = m_shown.rules.parentOf(firing.rule);
            const bool isInTheWay =
                parent == noRule ? m_list.policy.conflict == Conflict::First : m_ancestors.contains(parent);
            if (m_ancestors.contains(firing.rule))
                ++ancestorsMet;
            else if (firing.rule < m_index && firing.share == 1 && isInTheWay)
                return false;
        }
        return ancestorsMet == m_ancestors.size();
    }

    bool conflictsWith(RuleIndex other) const
    {
        if (!m_found)
            return m_list[other].prediction() != m_rule.prediction();
        return std::ranges::any_of(m_found->rules[other].consequent, [&](ItemIndex item) {
            const Condition &theirs = m_found->items[item];
            return std::ranges::any_of(m_consequent.terms, [&](const Term &own) {
                return own.condition.column == theirs.column && own.condition != theirs;
            });
        });
    }

    const RulesOnRows &m_shown;
    const RuleList &m_list;
    RuleIndex m_index;
    RuleIndex m_end; ///< Of its exceptions.
    const Rule &m_rule;
    const Associations *m_found;
    bool m_isNumeric;
    Rule m_consequent;
    std::set<RuleIndex> m_ancestors;
    std::vector<Sums> m_sums; ///< Without each term, and last with them all.
    std::map<RuleIndex, double> m_shared;
    RuleReport m_report;
};

} // namespace

RuleScore scoreOf(const RuleFigures &figures, double prediction, const Predictor &overall)
{
    if (figures.weight <= 0 || isMissing(prediction))
        return {figures.weight};
    if (const auto *constant = std::get_if<Constant>(&figures.own))
        return {figures.weight, std::hypot(constant->deviation, constant->value - prediction)};
    const auto shareIn = [label = static_cast<LabelIndex>(prediction)](const Predictor &predictor) {
        const auto &counts = std::get<ClassCounts>(predictor);
        return counts.weights()[label] / counts.total();
    };
    return {figures.weight, shareIn(figures.own), shareIn(figures.own) / shareIn(overall)};
}

RuleSet premisesOf(const Associations &found)
{
    RuleList list{.policy = {Conflict::Average, Unmatched::NoAnswer}};
    for (const AssociationRule &rule : found.rules)
        list.rules.push_back({static_cast<RuleId>(list.rules.size() + 1), found.termsOf(rule.premise)});
    return RuleSet(std::move(list));
}

RulesOnRows::RulesOnRows(std::shared_ptr<const Model> shown, Dataset table, RowSpan all, const Task &task)
    : model(std::move(shown)),
      rules(rulesIn(*model, task)),
      data(std::move(table)),
      rows(model->associations() ? Selection(all.begin(), all.end()) : labelledRows(data, all))
{
    sortByRow(rows);
}

RuleReport reportOnRule(const RulesOnRows &shown, RuleIndex rule, const Task &task)
{
    RuleExaminer examiner(shown, rule);
    Selection near;
    std::ranges::copy_if(shown.rows, std::back_inserter(near),
                         [&](const WeightedRow &row) { return examiner.isNear(row.row); });
    forEachRuling(shown.rules, shown.data, near, task,
                  [&](const WeightedRow &row, const Ruling &ruling) { examiner.add(row, ruling); });
    return std::move(examiner).finish();
}

} // namespace coppice
