#pragma once

#include "core/model/rule_set.h"
#include "core/steps/rule_steps.h"
#include "core/steps/tree_steps.h"

#include <functional>

namespace coppice {

enum class Phase : std::uint8_t {
    Growing,
    Collapsing,
    Pruning,
    PruningOnHeldOutRows,
    PruningByTextbook,
    PruningBySignificance,
    PruningByLength,
    PruningByCost,
    PruningByModels,
    Covering,
    Counting,
    Testing,
    Rounds,
    Feeding
};

/// The steps up to the matching ScopeClosed belong to this phase and work on these rows, or without any on
/// those that the tree grew from. With the rows known, any arithmetic can be worked out again, so the steps
/// themselves carry little.
struct ScopeOpened {
    Phase phase;
    Selection rows;
    double parameter = 0; ///< The confidence, z, significance level or price that a kind of pruning goes by.

    bool operator==(const ScopeOpened &) const = default;
};

struct ScopeClosed {
    bool operator==(const ScopeClosed &) const = default;
};

using Step = std::variant<ScopeOpened, ScopeClosed, Remarked, SplitsConsidered, NodeSplit, GrowthStopped,
                          PruningWeighed, RuleStarted, TermAdded, RuleShortened, PartialTreeBuilt, RuleAdded,
                          RuleRevised, RuleRemoved, RulesReordered, RulesClosed, ItemSetsCounted,
                          AssociationsFound, RowFed>;

/// The line of a learner's pseudocode that a step carries out. Lines stand in this order.
enum class Cue : std::uint8_t {
    Grow,
    Stop,
    Consider,
    Split,
    Refit,
    Collapse,
    Prune,
    Weigh,
    Cover,
    Feed,
    Remark,
    BuildPartialTree,
    StartRule,
    AddTerm,
    Shorten,
    AddRule,
    Revise,
    Remove,
    Reorder,
    Close,
    Count,
    CountLevel,
    Associate,
    Finish
};

/// Gets the steps on the thread that called the learner, in one order whatever the other threads did.
using StepObserver = std::function<void(Step)>;

/// Changes a list of rules as the step says, if it is a step that does. Learners build their lists with this
/// too, so a replay cannot differ from them.
void applyStep(RuleList &list, const Step &step);

} // namespace coppice
