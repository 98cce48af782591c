#include "core/learners/rules/list_pruning.h"

#include "core/learners/trees/pruning.h"
#include "core/model/coverage.h"

#include <map>

namespace coppice {
namespace {

bool pruneOnce(RuleDraft &draft, const ListPruning &pruning, const RowWeights &weights, const Task &task)
{
    const Dataset &data = draft.data();
    std::map<LabelIndex, RowSet> rowsOfClass;
    const auto ofClass = [&](LabelIndex label) -> const RowSet & {
        if (!rowsOfClass.contains(label))
            rowsOfClass[label] = weights.withClass(data, label);
        return rowsOfClass[label];
    };
    std::vector<RowSet> reaching{weights.all()};
    for (const Rule &rule : draft.rules()) {
        task.checkpoint();
        reaching.push_back(reaching.back() - coveredSet(data, reaching.back(), rule.terms));
    }

    bool hasChanged = false;
    RowSet rightLater = ofClass(pruning.defaultClass);
    for (auto position = static_cast<RuleIndex>(draft.rules().size()); position-- > 0;) {
        task.checkpoint();
        Rule rule = draft.rules()[position];
        const RowSet &own = ofClass(rule.conclusion.value_or(0));
        const auto rightWith = [&](std::size_t length) {
            const RowSet covered = coveredSet(data, weights.all(), std::span(rule.terms).first(length));
            return (covered & own) | (rightLater - covered);
        };
        const auto scoreOf = [&](const RowSet &right) { return weights.ofCommon(right, reaching[position]); };
        const double before = scoreOf(rightWith(rule.terms.size()));
        double best = before;
        std::size_t length = rule.terms.size();
        for (std::size_t shorter = length; pruning.simplifies && shorter-- > 1;) {
            if (const double score = scoreOf(rightWith(shorter)); score > best - weightTolerance) {
                best = score;
                length = shorter;
            }
        }
        const double without = scoreOf(rightLater);
        if (without > best + (pruning.simplifies ? -weightTolerance : weightTolerance)) {
            draft.take(RuleRemoved{position, draft.say("Without it, the list gets {:g} more {} right.",
                                                       without - before, pruning.rowsName)});
            hasChanged = true;
            continue;
        }
        rightLater = rightWith(length);
        if (length < rule.terms.size()) {
            rule.terms.resize(length);
            draft.take(RuleRevised{position, std::move(rule),
                                   draft.say("With it cut short, the list gets {:g} more {} right.",
                                             best - before, pruning.rowsName)});
            hasChanged = true;
        }
    }
    return hasChanged;
}

} // namespace

void pruneList(RuleDraft &draft, const ListPruning &pruning, const Task &task)
{
    const RowWeights weights(draft.data(), pruning.rows);
    while (pruneOnce(draft, pruning, weights, task)) {
    }
}

} // namespace coppice
