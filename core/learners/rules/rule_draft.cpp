#include "core/learners/rules/rule_draft.h"

#include "core/model/rule_survey.h"

namespace coppice {

RuleDraft::RuleDraft(const Training &training)
    : m_training(training), m_rows(labelledRows(training.data, training.rows))
{
    training.data.prepareRanks(training.task.silent());
    if (isWatched())
        training.observer(ScopeOpened{Phase::Covering, m_rows});
}

void RuleDraft::take(Step step)
{
    applyStep(m_list, step);
    if (isWatched())
        m_training.observer(std::move(step));
}

void RuleDraft::take(std::vector<Step> steps)
{
    for (Step &step : steps)
        take(std::move(step));
}

void RuleDraft::add(Proposal proposal)
{
    take(std::move(proposal.steps));
    take(RuleAdded{std::move(proposal.rule), std::move(proposal.why)});
}

RuleSet RuleDraft::close(Rule otherwise, const RulePolicy &policy)
{
    return finish({std::move(otherwise), policy});
}

RuleSet RuleDraft::closeAndCount(const RulePolicy &policy, std::optional<LabelIndex> defaultClass,
                                 Conclusions conclusions)
{
    Selection rows = m_rows;
    sortByRow(rows);
    RuleList counted = refitted({m_list.rules, {.conclusion = defaultClass}, policy}, data(), rows,
                                m_training.task.silent());
    for (RuleIndex index = 0; index <= counted.otherwiseIndex(); ++index) {
        counted[index].terms.clear();
        if (conclusions == Conclusions::YieldToCounts && counted[index].weight > 0)
            counted[index].conclusion.reset();
    }
    RulesClosed closed{std::move(counted.otherwise), policy, std::move(counted.rules)};
    return finish(std::move(closed));
}

RuleSet RuleDraft::finish(RulesClosed closed)
{
    // Without rows, the counts would give no answer at all.
    if (m_rows.empty()) {
        closed.policy.unmatched = Unmatched::Default;
        if (data().schema().hasNominalClass())
            closed.otherwise.conclusion = 0;
    }
    take(std::move(closed));
    take(ScopeClosed());
    return RuleSet(std::move(m_list));
}

} // namespace coppice
