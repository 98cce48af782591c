#pragma once

#include "core/data/selection.h"
#include "core/filters/filter.h"
#include "core/model/model.h"
#include "core/options/settings.h"
#include "core/split/split_policy.h"
#include "core/steps/step.h"
#include "core/support/errors.h"

#include <map>
#include <memory>
#include <optional>

namespace coppice {

/// All that a learner is given.
struct Training {
    const Dataset &data;
    RowSpan rows; ///< In the order dealt, and including any without a class.
    const Settings &settings;
    const Task &task;
    const StepObserver &observer;
};

/// What a tree is grown on and by. It is kept apart from the growing so that a node can be explained later.
struct GrowthPlan {
    Selection rows;
    std::unique_ptr<const SplitPolicy> policy;
    Selection heldOut;
    /// The table to search instead, with its gaps filled in. The splits send a gap where its filling goes.
    std::optional<Dataset> filled;
};

/// The data that a learner accepts, besides nominal attributes and a nominal class.
struct Abilities {
    bool numericClass = false;
    bool numericAttributes = true;
    bool missingValues = true;
    bool ticks = false; ///< It takes a numeric column of 0 and 1, though no other.
    bool predicts = true;
    std::size_t mostClasses = std::numeric_limits<std::size_t>::max(); ///< 0 if the class must be numeric.
};

/// "Needs a nominal class."
std::string describe(const Abilities &abilities);

/// Why a learner cannot take a table.
struct Objection {
    std::string reason;
    std::string remedy; ///< The line of a filter that would remove it, if there is one.
};

class Unsuitable : public Error {
public:
    explicit Unsuitable(const Objection &cause) : Error(cause.reason), objection(cause) {}

    Objection objection;
};

struct MemberTraining;

/// A learner declares itself once, in one of these. It keeps no state, so one serves every fold at once.
struct Learner {
    Declaration declaration;
    Abilities abilities;
    Body (*learn)(const Training &) = nullptr;
    GrowthPlan (*planGrowth)(const Training &) = nullptr; ///< Null unless it searches for splits.

    /// For a tree's leaves: what would let one grow that stopped for this reason.
    std::map<LeafReason, std::string> waysToGrow;
    /// The lines of its pseudocode that differ from the usual ones for these kinds of step.
    std::map<Cue, std::string> pseudocode;
    /// For an ensemble that it has learned: what one of the members was learned from, and by.
    MemberTraining (*trainingOfMember)(const Training &, const Ensemble &, std::size_t member) = nullptr;

    const std::string &name() const { return declaration.name; }

    /// Why it cannot take this table, if it cannot. May read every row.
    std::optional<Objection> objectionTo(const Dataset &data) const;
    /// Throws Unsuitable if so.
    void requireSuitable(const Dataset &data) const;
};

/// A learner with its options set, and the filters that are fitted before it each time that it learns.
class LearnerSpec {
public:
    explicit LearnerSpec(const Learner &learner) : m_learner(&learner), m_settings(learner.declaration) {}

    /// From a line such as "J48 -C 0.1" or "weka.classifiers.trees.J48 -C 0.1". Throws UsageError.
    static LearnerSpec parse(std::string_view line);

    const Learner &learner() const { return *m_learner; }
    const Settings &settings() const { return m_settings; }
    Settings &settings() { return m_settings; }

    const std::vector<FilterSpec> &filters() const { return m_filters; }
    void setFilters(std::vector<FilterSpec> filters) { m_filters = std::move(filters); }

    /// Makes the learner grow on from the leaves of a given tree, whose tests are kept. The tree is asked for
    /// with the columns as the filters leave them.
    void setStart(std::function<Tree(const Schema &)> start) { m_start = std::move(start); }

    /// What the learner sees when it is given the whole table.
    TrainingTable trainingTable(const Dataset &data, const Task &task = {}) const
    {
        return fitFilters(m_filters, {data, allRows(data)}, task).table;
    }

    /// Throws Unsuitable if the learner cannot take the data, and Cancelled if the task is stopped.
    Model train(const Dataset &data, RowSpan rows, const Task &task = {},
                const StepObserver &observer = {}) const;
    Model train(const Dataset &data, const Task &task = {}) const { return train(data, allRows(data), task); }

    /// The learner alone, without the filters and the start, on a table that is known to suit it.
    Body learn(const Dataset &data, RowSpan rows, const Task &task, const StepObserver &observer = {}) const
    {
        return m_learner->learn({data, rows, m_settings, task, observer});
    }

private:
    const Learner *m_learner;
    Settings m_settings;
    std::vector<FilterSpec> m_filters;
    std::function<Tree(const Schema &)> m_start;
};

struct MemberTraining {
    LearnerSpec spec;
    TrainingTable table;
};

} // namespace coppice
