#include "core/edits/rule_trial.h"

#include "core/model/coverage.h"
#include "core/model/rule_survey.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace coppice {

RuleTrial::RuleTrial(RuleList list, const Dataset &data, RowSpan rows, double tolerance, Task task)
    : m_list(std::move(list)),
      m_data(data),
      m_weights(data, rows),
      m_tolerance(tolerance),
      m_task(std::move(task)),
      m_parents(parentsOf(m_list.rules)),
      m_isGone(m_list.rules.size()),
      m_met(data.rowCount()),
      m_errors(data.rowCount()),
      m_answer(data.schema().classCount())
{
    for (RuleIndex index = 0; index <= m_list.otherwiseIndex(); ++index)
        if (const double prediction = m_list[index].prediction(); !isMissing(prediction))
            m_list[index].conclusion = static_cast<LabelIndex>(prediction);
    RuleList flat{m_list.rules, m_list.otherwise};
    for (Rule &rule : flat.rules)
        rule.depth = 0;
    m_weights.all().forEach([this](RowIndex row) { m_rows.push_back({row, 1}); });
    forEachRuling(RuleSet(std::move(flat)), data, m_rows, m_task.silent(),
                  [this](const WeightedRow &row, const Ruling &ruling) {
                      m_met[row.row] = ruling.fired;
                      m_errors[row.row] = errorOn(row.row, ruling.fired);
                  });
}

double RuleTrial::errorOn(RowIndex row, std::span<const Firing> met)
{
    m_ruling.fired.clear();
    for (const Firing &firing : met)
        m_ruling.offer(firing, m_parents[firing.rule]);
    m_ruling.settle(m_list, m_data, row);
    m_ruling.answer(m_list, m_data, row, m_answer);
    return likeliestClass(m_answer) == m_data.classColumn()[row] ? 0 : m_weights.ofRow(row);
}

bool RuleTrial::tryWidening(RuleIndex rule, Terms terms, std::span<const RuleIndex> absorbed)
{
    m_task.checkpoint();
    const Selection covered = coveredRows(m_data, m_rows, terms);
    Rule before = m_list.rules[rule];
    m_list.rules[rule].terms = std::move(terms);
    if (m_list.policy.conflict != Conflict::First) {
        Selection weighted = covered;
        for (WeightedRow &row : weighted)
            row.weight *= m_weights.ofRow(row.row);
        m_list.rules[rule].fit(m_data, weighted);
    }
    const auto widen = [&](std::vector<Firing> &met, double share) {
        std::erase_if(met, [&](const Firing &firing) {
            return firing.rule == rule || std::ranges::count(absorbed, firing.rule) > 0;
        });
        met.insert(std::ranges::lower_bound(met, rule, {}, &Firing::rule), {rule, share});
    };

    std::vector<double> errors;
    double added = 0;
    std::vector<Firing> met;
    for (const WeightedRow &row : covered) {
        met = m_met[row.row];
        widen(met, row.weight);
        added += errors.emplace_back(errorOn(row.row, met)) - m_errors[row.row];
    }
    if (added > m_tolerance + weightTolerance) {
        m_list.rules[rule] = std::move(before);
        return false;
    }
    m_tolerance -= std::max(added, 0.0);
    for (std::size_t i = 0; i < covered.size(); ++i) {
        widen(m_met[covered[i].row], covered[i].weight);
        m_errors[covered[i].row] = errors[i];
    }
    for (const RuleIndex gone : absorbed)
        m_isGone[gone] = true;
    return true;
}

std::vector<RuleIndex> RuleTrial::companionsOf(RuleIndex rule) const
{
    m_task.checkpoint();
    const Selection covered = coveredRows(m_data, m_rows, m_list.rules[rule].terms);
    std::vector<RuleIndex> companions(covered.empty() ? m_list.rules.size() : 0);
    std::iota(companions.begin(), companions.end(), 0);
    if (!covered.empty())
        for (const Firing &firing : m_met[covered.front().row])
            companions.push_back(firing.rule);
    std::erase(companions, rule);
    return companions;
}

RuleList RuleTrial::finish() &&
{
    std::vector<Rule> all = std::exchange(m_list.rules, {});
    for (std::size_t rule = 0; rule < all.size(); ++rule)
        if (!m_isGone[rule])
            m_list.rules.push_back(std::move(all[rule]));
    return std::move(m_list);
}

} // namespace coppice
